package loss

import (
	"fmt"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// ReplacementDeleted finds a replacement whose create takes the old object over,
// so that the delete which follows leaves nothing.
var ReplacementDeleted = rule.Rule{Name: "replacement-deleted", Kind: report.DataLoss, OnChange: replacementDeleted}

func replacementDeleted(c *rule.Change) *report.Finding {
	if !c.Shown.CreateFirst || !c.Destroys() {
		return nil
	}
	naming, ok := c.KeepsName()
	if !ok || naming.Clash != provider.Overwrites {
		return nil
	}
	return &report.Finding{
		Severity: report.High, Confidence: report.Likely, Attribute: naming.Name,
		Title:   "Replacement deletes its own new object",
		Message: "The create overwrites the old object, and the delete then removes it. The apply reports success.",
		Evidence: []string{
			rule.CreatesFirst,
			fmt.Sprintf("Both objects have the %s %s, which is all that identifies them.", naming.Name, c.Plan.Show(c.Before().Lookup(naming.Name))),
		},
		Remedy: "Give the new object another " + naming.Name + ", drop create_before_destroy, or apply a second time at once.",
		Source: c.Snippet(naming.Name),
	}
}
