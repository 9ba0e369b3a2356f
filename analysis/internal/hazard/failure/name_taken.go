package failure

import (
	"fmt"

	"planreview/analysis/internal/hazard/catalog"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// NameTaken finds a replacement that creates its new object under the name
// that the old one still holds.
var NameTaken = rule.Rule{Name: "name-taken", Kind: report.ApplyFailure, OnChange: nameTaken}

func nameTaken(c *rule.Change) *report.Finding {
	if !c.Shown.CreateFirst {
		return nil
	}
	naming, ok := c.KeepsName()
	if !ok || naming.Clash == catalog.Overwrites {
		return nil
	}
	finding := &report.Finding{
		Severity: report.High, Confidence: report.Likely, Attribute: rule.Attribute(naming.Name),
		Title:   "New object needs the old one's name",
		Message: fmt.Sprintf("The new object is created first, while the old one still has the %s %s.", naming.Name, c.Plan.Show(c.Before().Lookup(naming.Name))),
		Evidence: []string{
			"create_before_destroy is in force, here or on something that depends on this.",
			"Two objects of this type cannot have the same " + naming.Name + ".",
		},
		Remedy: "Give the new object another " + naming.Name + ", or drop create_before_destroy.",
		Source: c.Snippet(naming.Name),
	}
	if naming.Clash == catalog.MayRefuse {
		finding.Confidence = report.Possible
		finding.Evidence[1] = "The object is identified by its " + naming.Name + ", so a second one is refused or is taken for the first."
	}
	if prefix := naming.Name + "_prefix"; c.Before().Get(prefix) != nil {
		finding.Remedy = "Use " + prefix + " in place of " + naming.Name + ", or drop create_before_destroy."
	}
	return finding
}
