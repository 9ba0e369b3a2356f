package loss

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// LeftBehind finds the objects that drop out of the state because their provider
// now points at another region.
var LeftBehind = rule.Rule{Name: "region-changed", Kind: report.DataLoss, OnPlan: leftBehind}

func leftBehind(p *rule.Plan) (findings []*report.Finding) {
	for _, entry := range p.Drift {
		drift := p.ChangeOf(entry)
		if drift == nil || drift.Shown.LeftIn == "" {
			continue
		}
		region := drift.Shown.LeftIn
		owner, message := p.Inspect(drift), "The object stays in "+region+", and Terraform forgets it."
		if sequel := owner.Sequel(); sequel != nil && sequel.Creates() {
			owner, message = sequel, message+" The new one starts empty."
		}
		findings = append(findings, owner.Owns(&report.Finding{
			Severity: report.High, Confidence: report.Likely,
			Title: "Provider points at another region", Message: message,
			Evidence: []string{"Its ARN is in " + region + ". The provider now looks in another region, and did not find it there."},
			Remedy:   "Set the provider's region back to " + region + ". To move, copy the data and destroy the old objects there first.",
		}))
	}
	return findings
}
