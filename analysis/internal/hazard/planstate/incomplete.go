package planstate

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// Incomplete finds a plan that leaves changes for a later one.
var Incomplete = rule.Rule{Name: "incomplete-plan", Kind: report.PlanState, OnPlan: incomplete}

func incomplete(p *rule.Plan) []*report.Finding {
	if p.Errored {
		return nil
	}
	finding := &report.Finding{
		Severity: report.High, Confidence: report.Proven,
		Title:    "The plan is incomplete",
		Message:  "It leaves changes out, as -target does. More may follow from these.",
		Evidence: []string{saying(p, `"complete": false`, "that targeting is in effect, or that changes are deferred")},
		Remedy:   "Plan again without -target, or say in a note why a part is enough.",
	}
	if !p.Incomplete {
		left := leftOut(p)
		if len(left) == 0 {
			return nil
		}
		finding.Confidence = report.Likely
		finding.Evidence = []string{"The state has " + rule.List(left) + ", for which the plan has no entry."}
		finding.Remedy = "Plan again without -target or -exclude, or say in a note why a part is enough."
	}
	return []*report.Finding{finding}
}

// leftOut lists the managed objects that the plan passes over. It is the only sign
// of -target in a plan of OpenTofu's. A refresh-only plan has no entries at all.
func leftOut(p *rule.Plan) (left []string) {
	if len(p.Resources) == 0 {
		return nil
	}
	planned := make(map[string]bool, len(p.Resources))
	for _, entry := range p.Resources {
		planned[entry.Address.Text], planned[entry.PreviousAddress] = true, true
	}
	for _, stored := range p.State {
		if !stored.Address.IsData() && !planned[stored.Address.Text] {
			left = append(left, stored.Address.Text)
		}
	}
	return left
}
