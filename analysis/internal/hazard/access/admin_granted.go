package access

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// AdminGranted finds a new grant of a role that can do nearly everything.
var AdminGranted = rule.Rule{Name: "admin-granted", Kind: report.Access, OnChange: adminGranted, JudgesDrift: true}

func adminGranted(c *rule.Change) *report.Finding {
	for _, role := range c.Facts().Roles {
		if c.Shown.Action == report.Create && !role.MayBeIn(c.Entry) {
			continue
		}
		for edit := range c.Edits(role.Paths.Matches) {
			for granted := range edit.New.Scalars() {
				if severity := role.Rank(string(granted.Text), c.After()); severity != "" && !edit.Old.Any(granted.Equal) {
					return describeAdmin(c, rule.Attribute(edit.Path), granted, severity, c.Describe(edit))
				}
			}
		}
	}
	return nil
}

func describeAdmin(c *rule.Change, attribute string, role *plan.Value, severity report.Severity, evidence string) *report.Finding {
	finding := &report.Finding{
		Severity: severity, Confidence: report.Proven, Attribute: attribute,
		Title:    "Administrator's role granted",
		Message:  "It grants " + c.Plan.Word(role) + ", which allows nearly everything in its scope.",
		Evidence: []string{evidence},
		Remedy:   "Grant a narrower role if one is enough.",
		Source:   c.Snippet(attribute),
	}
	if severity != report.High {
		finding.Message = "It grants " + c.Plan.Word(role) + ", which gives wide powers in its scope."
	}
	// A new identity needs some role, and no one's access has grown. Total power is still worth a look.
	if c.IsForSomethingNew(c.Arguments()...) {
		finding.Severity = report.Low
		if severity == report.High {
			finding.Severity = report.Medium
		}
	}
	return finding
}
