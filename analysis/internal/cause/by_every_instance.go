package cause

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byEveryInstance unites the edits that all instances of a block have at the
// same place. Their values differ, so it is the expression that was edited.
func (s *Search) byEveryInstance() {
	type place struct {
		block          *plan.Block
		attribute, key string
	}
	edits := map[place][]*edit{}
	var places []place
	for e := range s.rooted(report.CauseEdit) {
		at := place{e.node.Block, e.attribute(), e.key}
		if list := edits[at]; e.form == known && at.block != nil && (len(list) == 0 || list[len(list)-1].node != e.node) {
			if edits[at] = append(list, e); len(list) == 0 {
				places = append(places, at)
			}
		}
	}
	for _, at := range places {
		if list := edits[at]; len(list) == s.state.count[at.block] {
			for _, e := range list {
				unite(list[0].root(), e.root())
			}
		}
	}
}
