package planstate

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// Errored finds a plan that Terraform could not finish.
var Errored = rule.Rule{Name: "errored-plan", Kind: report.PlanState, OnPlan: errored}

func errored(p *rule.Plan) []*report.Finding {
	if !p.Errored {
		return nil
	}
	return []*report.Finding{{
		Severity: report.High, Confidence: report.Proven,
		Title:    "Planning failed",
		Message:  "The plan cannot be applied, and its changes are only a part.",
		Evidence: []string{saying(p, `"errored": true`, "that it encountered a problem")},
		Remedy:   "Fix the errors that planning printed, and plan again.",
	}}
}
