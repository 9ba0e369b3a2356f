package failure

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
)

// asBlocks writes the blocks that replace the attribute: one dynamic block over
// the source's own expression, or else one block for each known entry.
func (s collapsingSet) asBlocks(c *rule.Change, known []*plan.Value) string {
	var code strings.Builder
	fmt.Fprintf(&code, "# In %s, in place of %s:\n", c.Entry.Address.Block(), s.attribute)
	if source := c.Snippet(s.attribute); source != nil {
		fmt.Fprintf(&code, "dynamic %q {\nfor_each = %s\ncontent {\n", s.block, source.Text)
		for _, field := range s.fields {
			fmt.Fprintf(&code, "%s = %s.value.%[1]s\n", field, s.block)
		}
		return string(hclwrite.Format([]byte(code.String() + "}\n}\n")))
	}
	for _, entry := range known {
		code.WriteString(s.block + " {\n")
		for _, field := range s.fields {
			fmt.Fprintf(&code, "%s = %s\n", field, literal(c.Plan, entry.Get(field)))
		}
		code.WriteString("}\n")
	}
	fmt.Fprintf(&code, "# Add a %s block for each entry that is not known yet.\n", s.block)
	return string(hclwrite.Format([]byte(code.String())))
}

// literal writes a scalar in full, as HCL, unless it holds a secret.
func literal(p *rule.Plan, v *plan.Value) string {
	if v.Is(plan.Null) || p.Secrets.Holds(v) {
		return p.Show(v)
	}
	if v.Text == "true" || v.Text == "false" {
		return string(v.Text)
	}
	return rule.Quote(string(v.Text))
}
