package cause

import (
	"slices"

	"planreview/analysis/report"
)

// shift is an index shift that has been found.
type shift struct {
	root *root
	// list is what the count is taken from.
	list  *sources
	edits []*edit
}

// byShiftedList gives an index shift what else draws on its list, and gains or
// loses the same element.
func (s *Search) byShiftedList() {
	byCarrier := map[string]*root{}
	moving := map[*root]map[string]bool{}
	for _, found := range s.shifts {
		r := found.root.find()
		if moving[r] == nil {
			moving[r] = map[string]bool{}
		}
		for _, carrier := range found.list.carriers {
			byCarrier[carrier] = r
		}
		for _, e := range found.edits {
			for _, token := range e.changedTokens() {
				moving[r][token] = true
			}
		}
	}
	if len(byCarrier) == 0 {
		return
	}
	for _, e := range slices.AppendSeq(slices.Collect(s.open(known)), s.openWholes(report.Create, report.Delete)) {
		for _, carrier := range s.sourcesOf(e).carriers {
			r := byCarrier[carrier]
			if r != nil && !e.isExplained() && slices.ContainsFunc(e.changedTokens(), func(token string) bool { return moving[r][token] }) {
				e.startAt(r, "equal value", report.Likely, e.subject()+" draws on the same list, "+carrier)
			}
		}
	}
}
