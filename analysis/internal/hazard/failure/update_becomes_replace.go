package failure

import (
	"fmt"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// UpdateBecomesReplace finds an update that turns into a replacement once an
// unknown value is known, which Terraform refuses.
var UpdateBecomesReplace = rule.Rule{Name: "update-becomes-replace", Kind: report.ApplyFailure, OnChange: updateBecomesReplace}

// replaceSwitch is an attribute that makes edits to others force a replacement.
type replaceSwitch struct {
	name       string
	attributes []string
}

var (
	userDataSwitch  = replaceSwitch{"user_data_replace_on_change", []string{"user_data", "user_data_base64"}}
	replaceSwitches = map[string]replaceSwitch{"aws_instance": userDataSwitch, "aws_spot_instance_request": userDataSwitch}
)

func updateBecomesReplace(c *rule.Change) *report.Finding {
	forcing, ok := replaceSwitches[c.Type()]
	if !ok || !c.Updates() || !c.Entry.HasUnknowns() || !c.After().Get(forcing.name).IsTrue() {
		return nil
	}
	for _, attribute := range forcing.attributes {
		if !c.After().Get(attribute).Is(plan.Unknown) || c.Block != nil && c.Argument(attribute) == nil {
			continue
		}
		finding := &report.Finding{
			Severity: report.High, Confidence: report.Possible, Attribute: attribute,
			Title:   "Update turns into a replacement",
			Message: fmt.Sprintf("Planned as an update, but a new %s forces a replacement, and the apply then fails.", attribute),
			Evidence: []string{
				fmt.Sprintf("%s is true, and %s is not known until apply.", forcing.name, attribute),
			},
			Remedy: "Review this as a replacement, and plan it as one.",
			Paste:  c.Plan.Apply("-replace", c.Entry.Address.Text), Source: c.Snippet(attribute),
		}
		if c.Before().Get(attribute).IsZero() {
			finding.Confidence = report.Likely
			finding.Evidence = append(finding.Evidence, attribute+" was not set before, so it must change.")
		}
		return c.Upstream(attribute).Explain(finding)
	}
	return nil
}
