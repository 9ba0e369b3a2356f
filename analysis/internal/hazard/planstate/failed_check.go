package planstate

import (
	"slices"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// FailedCheck finds the checks, conditions and validations that failed. One
// that stops the plan is high already, through the rule errored-plan.
var FailedCheck = rule.Rule{Name: "failed-check", Kind: report.PlanState, OnPlan: failedChecks}

func failedChecks(p *rule.Plan) (findings []*report.Finding) {
	for _, check := range p.Unit.Checks {
		finding := &report.Finding{
			Severity: report.Medium, Confidence: report.Proven, Upstream: check.Address,
			Title: "Check failed", Message: check.Address + " failed its check.",
			Evidence: slices.Clone(check.Messages),
			Remedy:   "Meet the condition, or change it.",
		}
		if check.Status == "error" {
			finding.Message = "The check of " + check.Address + " could not be evaluated."
		} else if len(check.Messages) > 0 {
			finding.Message = check.Address + ": " + check.Messages[0]
		}
		findings = append(findings, finding)
	}
	return findings
}
