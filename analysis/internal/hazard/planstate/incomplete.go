package planstate

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// Incomplete finds a plan that leaves changes for a later one.
var Incomplete = rule.Rule{Name: "incomplete-plan", Kind: report.PlanState, OnPlan: incomplete}

func incomplete(p *rule.Plan) []*report.Finding {
	if !p.Incomplete || p.Errored {
		return nil
	}
	return []*report.Finding{{
		Severity: report.High, Confidence: report.Proven,
		Title:    "The plan is incomplete",
		Message:  "It leaves changes out, as -target does. More may follow from these.",
		Evidence: []string{saying(p, `"complete": false`, "that targeting is in effect, or that changes are deferred")},
		Remedy:   "Plan again without -target, or say in a note why a part is enough.",
	}}
}
