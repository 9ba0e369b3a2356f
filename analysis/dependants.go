package analysis

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// staleInput is the one rule that looks at several plans.
const staleInput = "stale-input"

// warnOfStaleInputs finds the outputs that lose a value which other units were planned with.
func warnOfStaleInputs(units []*unit) {
	if len(units) < 2 {
		return
	}
	users, makers := map[plan.Text][]*unit{}, map[plan.Text]int{}
	for _, u := range units {
		for _, text := range inputsOf(u.plan) {
			users[text] = append(users[text], u)
		}
		var outputs []plan.Text
		for _, output := range u.plan.Outputs {
			outputs = append(outputs, match.Texts(output.Before())...)
		}
		// A unit that only hands a value on does not make it.
		for text := range setOf(outputs) {
			if !slices.Contains(users[text], u) {
				makers[text]++
			}
		}
	}
	for _, u := range units {
		for _, c := range u.prepared.Changes {
			if c.Shown.Subject != report.Output {
				continue
			}
			dependants, kept := map[string]bool{}, setOf(match.Texts(c.Entry.After()))
			for _, text := range match.Texts(c.Entry.Before()) {
				for _, user := range users[text] {
					if user != u && !kept[text] && makers[text] == 1 {
						dependants[user.shown.Name] = true
					}
				}
			}
			if len(dependants) > 0 {
				u.findings = append(u.findings, staleInputFinding(c, slices.Sorted(maps.Keys(dependants))))
			}
		}
	}
}

// inputsOf lists the ids and names that a plan took from its variables and from other states.
func inputsOf(p *plan.Plan) []plan.Text {
	var texts []plan.Text
	for _, value := range p.Variables {
		texts = append(texts, match.Opened(value)...)
	}
	for _, stored := range p.State {
		if stored.Address.IsData() && stored.Address.Type() == "terraform_remote_state" {
			texts = append(texts, match.Texts(stored.Values().Get("outputs"))...)
		}
	}
	return slices.DeleteFunc(slices.Collect(maps.Keys(setOf(texts))), func(text plan.Text) bool { return !match.IsIdentifying(text) })
}

func setOf(texts []plan.Text) map[plan.Text]bool {
	set := make(map[plan.Text]bool, len(texts))
	for _, text := range texts {
		set[text] = true
	}
	return set
}

func staleInputFinding(c *prepared.Change, dependants []string) *report.Finding {
	fate := "changes"
	if c.Entry.HasUnknowns() {
		fate = "is not known until apply"
	}
	return &report.Finding{
		Rule: staleInput, Kind: report.Disruption, Severity: report.Medium, Confidence: report.Likely, Change: c.Shown,
		Title:    "Other units were planned with its old value",
		Message:  fmt.Sprintf("%s %s, so the next plan of %s may differ from the one here.", c.Shown.Address, fate, report.Plural(len(dependants), "unit")),
		Evidence: []string{"Its old value is among the inputs of " + strings.Join(dependants, ", ") + "."},
		Remedy:   "Apply this unit first. Then plan and review those units again.",
	}
}
