package ui

import (
	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

// longestNeeds leaves room for the address in a row. The details have the rest.
const longestNeeds = 18

// needsOf says what the changes still lack, such as "1 of 2". Where they differ,
// it says only that they do.
func needsOf(rv *review.Review, changes []*report.Change) string {
	common := ""
	for _, c := range changes {
		switch needs := rv.Needs(c); {
		case needs == "", needs == common:
		case common != "":
			return "needs differ"
		default:
			common = needs
		}
	}
	return common
}

// needs tells what the team file asks of the changes, or did for them.
func (w *writer) needs(changes []*report.Change) {
	counts, order := map[string]int{}, []string{}
	for _, c := range changes {
		said := w.review.Needs(c)
		if said != "" {
			said = "Approvals: " + said
		} else if c.ApprovedByRule != "" && w.review.Status(c) == review.Approved {
			said = "Approved by the team's rule " + c.ApprovedByRule
		}
		if counts[said]++; counts[said] == 1 && said != "" {
			order = append(order, said)
		}
	}
	for _, said := range order {
		line := text.Plain.Text(said)
		if counts[said] < len(changes) {
			line = text.Cat(line, text.Muted.Text(" ("+report.Plural(counts[said], "change")+")"))
		}
		w.hang(text.Space(2), line)
	}
}

// forbidden counts the findings that only an exception clears.
func forbidden(findings []*report.Finding) int {
	return len(where(findings, func(f *report.Finding) bool { return f.Forbids && !f.Skipped }))
}
