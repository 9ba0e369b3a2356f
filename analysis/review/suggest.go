package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"planreview/analysis/report"
)

// noMatch says what to type instead of a selector that matches nothing.
func noMatch(r *report.Report, q query, selector string) error {
	problem := fmt.Sprintf("--select %s matches no group, module or change", report.ShellQuote(selector))
	if len(r.Changes) == 0 {
		return fmt.Errorf("%s: the plan has no changes", problem)
	}
	if near := nearest(r, q.name); near != nil {
		return fmt.Errorf("%s; did you mean %s?", problem, strings.Join(near, " or "))
	}
	example := report.ShellQuote(selectorOf(r.Changes[0]))
	if len(r.Groups) > 0 {
		example += fmt.Sprintf(", or %s for the group %q", r.Groups[0].ID, r.Groups[0].Title)
	}
	return fmt.Errorf("%s; type for example %s (planreview export --format text lists them all)", problem, example)
}

// longestTypo bounds the edits between a selector and what it may have meant,
// and longestCompared the work of counting them.
const (
	longestTypo     = 4
	longestCompared = 500
)

// nearest returns the few selectors that are most like name, quoted.
func nearest(r *report.Report, name string) []string {
	type candidate struct {
		selector string
		distance int
	}
	var candidates []candidate
	consider := func(selector, text string) {
		if distance, isNear := likeness(name, text); isNear {
			candidates = append(candidates, candidate{selector, distance})
		}
	}
	for _, group := range r.Groups {
		consider(group.ID, group.ID)
	}
	lastModule := ""
	for _, c := range r.Changes {
		if module := inUnit(c.Unit.Name, c.Module); c.Module != "" && module != lastModule {
			consider(module, c.Module)
			lastModule = module
		}
		consider(selectorOf(c), c.Address)
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	var near []string
	for _, c := range unique(candidates) {
		if len(near) < namesListed {
			near = append(near, report.ShellQuote(c.selector))
		}
	}
	return near
}

// likeness counts the edits from what was typed to text. A part of text, or
// text after an unknown unit, is near too.
func likeness(typed, text string) (distance int, isNear bool) {
	typed, text = strings.ToLower(typed), strings.ToLower(text)
	gap := max(len(text)-len(typed), len(typed)-len(text))
	if strings.Contains(text, typed) || strings.HasSuffix(typed, ":"+text) {
		return gap, true
	}
	if gap > longestTypo || len(typed) > longestCompared {
		return 0, false
	}
	distance = levenshtein.Distance(typed, text, nil)
	return distance, distance <= min(longestTypo, len(typed)/3)
}
