package describe

import (
	"strconv"

	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// longestName is the most characters of an address that a title shows, unless its keys need more.
const longestName = 56

// shortName drops the outer modules of a long address. It keeps those with a key,
// which say which instance is meant.
func shortName(address addr.Instance) string {
	name := address.Text
	for step := range address.Module.Steps() {
		if len(name) <= longestName || step.Key != "" || string(step.Instance) == address.Text {
			break
		}
		name = "…" + address.Text[len(step.Instance)+len("."):]
	}
	return name
}

// tellApart adds to titles that are alike the first address of each group, and
// a number where that is not enough.
func tellApart(stories []*story, groups []*report.Group) {
	for _, mark := range []func(s *story, ordinal int) string{
		func(s *story, _ int) string { return s.lead.Change.Shown.Label() },
		func(_ *story, ordinal int) string { return "no. " + strconv.Itoa(ordinal) },
	} {
		counts, seen := map[string]int{}, map[string]int{}
		for _, g := range groups {
			counts[g.Title]++
		}
		for i, g := range groups {
			if seen[g.Title]++; counts[g.Title] > 1 {
				g.Title += " (" + mark(stories[i], seen[g.Title]) + ")"
			}
		}
	}
}
