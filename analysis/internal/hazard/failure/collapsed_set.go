package failure

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"

	"planreview/analysis/internal/hazard/evaluate"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// CollapsedSet finds a set of maps whose unknown entries the provider has
// merged into one, so that it grows during the apply.
var CollapsedSet = rule.Rule{Name: "collapsed-set", Kind: report.ApplyFailure, OnChange: collapsedSet}

// collapsingSet is a set of maps, with the block that can take its place.
type collapsingSet struct {
	attribute, block string
	fields           []string
}

var collapsingSets = map[string]collapsingSet{
	"aws_autoscaling_group": {"tags", "tag", []string{"key", "value", "propagate_at_launch"}},
}

func collapsedSet(c *rule.Change) *report.Finding {
	set, ok := collapsingSets[c.Type()]
	if !ok || !c.Writes() || !c.Entry.HasUnknowns() {
		return nil
	}
	planned := c.After().Get(set.attribute)
	known := slices.DeleteFunc(rule.Elements(planned), func(v *plan.Value) bool { return v.Is(plan.Unknown) })
	if !planned.Is(plan.List) || planned.Len()-len(known) != 1 {
		return nil
	}
	knownEntries := rule.Count(len(known), "known entry", "known entries")
	// On an update, the provider leaves an empty entry where the old ones were.
	known = slices.DeleteFunc(known, (*plan.Value).IsZero)
	finding := &report.Finding{
		Severity: report.High, Confidence: report.Possible, Attribute: set.attribute,
		Title: "Unknown tags merged into one",
		Message: fmt.Sprintf("%s has %s and 1 unknown that may hide several. If it does, the apply fails.",
			set.attribute, knownEntries),
		Evidence: []string{`The provider plans all entries that hold an unknown value as one. The apply then stops with "length changed".`},
		Source:   c.Snippet(set.attribute),
	}
	if hidden, counted := countHidden(c, set.attribute, len(known)); counted {
		if hidden < 2 {
			return nil
		}
		finding.Confidence = report.Likely
		finding.Message = fmt.Sprintf("%s has %s and 1 unknown that hides %d.",
			set.attribute, knownEntries, hidden)
		finding.Evidence = append(finding.Evidence,
			fmt.Sprintf("The source gives %d entries, and the plan has room for %d.", len(known)+hidden, len(known)+1))
	} else if ref, uses := mostUsedUnknown(c, set.attribute); uses > 1 {
		finding.Confidence = report.Likely
		finding.Evidence = append(finding.Evidence, fmt.Sprintf("%s uses the unknown %s %d times.", set.attribute, ref, uses))
	} else {
		c.Plan.MissSource()
		finding.Evidence = append(finding.Evidence, "A single unknown entry looks the same, and applies.")
	}
	upstream := c.Upstream(set.attribute)
	finding.Remedy = fmt.Sprintf("Use %s blocks in place of %s, or %s.", set.block, set.attribute, upstream.Advice())
	finding.Paste = set.asBlocks(c, known)
	if command := upstream.Command(); command != "" {
		finding.Paste += "\n# Or leave the code as it is, and first run:\n# " + command + "\n"
	}
	return upstream.Explain(finding)
}

// countHidden counts, from the source, the entries behind the unknown one.
func countHidden(c *rule.Change, attribute string, known int) (hidden int, counted bool) {
	entries, counted := c.Plan.Evaluator.At(c.Entry.Address).Expr(c.Argument(attribute)).Elements()
	hidden = len(evaluate.Distinct(entries)) - known
	return hidden, counted && hidden > 0
}

// mostUsedUnknown finds the unknown value that an argument repeats most. One
// entry often joins two different values, but seldom uses the same one twice.
func mostUsedUnknown(c *rule.Change, attribute string) (most string, uses int) {
	if c.Argument(attribute) == nil {
		return "", 0
	}
	module, forEach, refs := c.Block.Module, c.Block.ForEach, c.Argument(attribute).Refs
	for len(refs) == 1 && refs[0].Kind == plan.VariableRef && module.Call != nil && module.Call.Arguments[refs[0].Name] != nil {
		module, forEach, refs = module.Call.Parent, module.Call.ForEach, module.Call.Arguments[refs[0].Name].Refs
	}
	counts := map[string]int{}
	// Beside count or each, a variable is probably indexed, and only a part of it used.
	keyed := slices.ContainsFunc(refs, func(ref plan.Ref) bool { return ref.Kind == plan.CountRef || ref.Kind == plan.EachRef })
	for _, ref := range refs {
		feeds := c.Plan.SureUnknowns(c.Entry.Address, c.Plan.Tracer.FollowRef(module, forEach, ref))
		if len(feeds) == 0 || keyed && ref.Kind == plan.VariableRef {
			continue
		}
		if counts[ref.Text]++; counts[ref.Text] > uses {
			most, uses = ref.Text, counts[ref.Text]
		}
	}
	return most, uses
}

// asBlocks writes the blocks that replace the attribute: one dynamic block over
// the source's own expression, or else one block for each known entry.
func (s collapsingSet) asBlocks(c *rule.Change, known []*plan.Value) string {
	var code strings.Builder
	fmt.Fprintf(&code, "# In %s, in place of %s:\n", plan.WithoutKeys(c.Entry.Address.Text), s.attribute)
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
		return v.Text
	}
	return rule.Quote(v.Text)
}
