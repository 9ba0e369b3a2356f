package disruption

import (
	"slices"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// CaseOnly finds a replacement that nothing but letter case forces, where the
// provider's ids ignore case. The rule data-destroyed says it of what holds data.
var CaseOnly = rule.Rule{Name: "case-only", Kind: report.Disruption, OnChange: caseOnly}

// caselessProviders start the types of the clouds whose names ignore case.
var caselessProviders = []string{"azurerm_", "azuread_", "azapi_"}

func caseOnly(c *rule.Change) *report.Finding {
	isCaseless := func(prefix string) bool { return strings.HasPrefix(c.Type(), prefix) }
	if !c.Destroys() || !slices.ContainsFunc(caselessProviders, isCaseless) || !c.ForcedOnlyByCase() {
		return nil
	}
	if c.Facts().IsStore {
		return nil
	}
	attribute := c.ForcingAttribute()
	return &report.Finding{
		Severity: report.Medium, Confidence: report.Proven, Attribute: attribute,
		Title:    "Replaced for letter case alone",
		Message:  "Only the letter case of " + attribute + " differs, yet the object is really destroyed.",
		Evidence: []string{c.DescribeEdit(attribute)},
		Remedy:   rule.MatchCase(attribute),
		Source:   c.Snippet(attribute),
	}
}
