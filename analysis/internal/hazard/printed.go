package hazard

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// allowForText makes a finding claim less where a plan's text hides values that
// the rule might have weighed.
func allowForText(c *rule.Change, finding *report.Finding) *report.Finding {
	if !c.Entry.IsPrinted {
		return finding
	}
	hides := func(v *plan.Value) bool {
		return v.IsHidden() || v.EmbeddedJSON().Any((*plan.Value).IsHidden)
	}
	attribute := rule.Attribute(finding.Attribute)
	switch {
	case finding.Kind == report.Access && c.After().Get(attribute).EmbeddedJSON().Any(hides):
		finding.Confidence = report.Possible
		finding.Evidence = append(finding.Evidence, "The text hides unchanged parts of "+attribute+". A hidden Effect was taken for Allow.")
	case c.Before().Any(hides):
		if finding.Confidence == report.Proven && (finding.Kind == report.DataLoss || finding.Kind == report.Access) {
			finding.Confidence = report.Likely
		}
		finding.Evidence = append(finding.Evidence, "The text hides unchanged values of this object, which were not judged.")
	}
	return finding
}
