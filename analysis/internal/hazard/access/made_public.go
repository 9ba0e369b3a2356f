package access

import (
	"slices"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// MadePublic finds a setting that newly exposes something to the internet.
var MadePublic = rule.Rule{Name: "made-public", Kind: report.Access, OnChange: madePublic}

func madePublic(c *rule.Change) *report.Finding {
	if !c.Writes() {
		return guardDestroyed(c)
	}
	for _, setting := range exposures[family(c.Type())] {
		if c.Shown.Action == report.Create && !setting.evenIfNew || !setting.mayBeIn(c.Entry) {
			continue
		}
		isPublic := func(v *plan.Value) bool { return slices.Contains(setting.public, string(v.Text)) }
		old, planned := c.Before().Lookup(setting.path), c.After().Lookup(setting.path)
		if !planned.Any(isPublic) || old.Any(isPublic) || old.Is(plan.Null) && !setting.evenIfNew {
			continue
		}
		var exposing []*plan.Value
		for value := range planned.Scalars() {
			if isPublic(value) {
				exposing = append(exposing, value)
			}
		}
		return &report.Finding{
			Severity: setting.severity, Confidence: report.Proven, Attribute: rule.Attribute(setting.path),
			Title: "Made public", Message: setting.effect,
			Evidence: []string{setting.path + " now has " + c.Plan.Words(exposing) + "."},
			Remedy:   "Check that it is meant to be public.",
			Source:   c.Snippet(rule.Attribute(setting.path)),
		}
	}
	return nil
}

// mayBeIn spares parsing most entries of common types such as subnets.
func (e exposure) mayBeIn(entry *plan.Change) bool {
	if value := e.public[0]; value == "true" || value == "false" {
		return entry.MayBeSet(e.path[strings.LastIndexByte(e.path, '.')+1:], value)
	}
	return slices.ContainsFunc(e.public, entry.AfterMentions)
}

// guardDestroyed finds a guard that goes while what it guards stays.
func guardDestroyed(c *rule.Change) *report.Finding {
	guarded, isGuard := guards[c.Type()]
	goesToo := func(other *report.Change) bool { return other.Type == guarded && other.Destroys() }
	if !isGuard || !c.Destroys() || c.BelongsAt != "" || c.Shown.Deposed != "" || slices.ContainsFunc(c.Shown.Group.Changes, goesToo) {
		return nil
	}
	return &report.Finding{
		Severity: report.Medium, Confidence: report.Proven,
		Title: "Made public", Message: guardOff, Evidence: c.WhyDestroyed(),
		Remedy: "Keep it, unless public access is meant.",
	}
}
