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
		at := place{e.node.Block, e.attribute(), e.setting()}
		list := edits[at]
		isCounted := len(list) > 0 && list[len(list)-1].node == e.node
		if e.form != known || at.block == nil || isCounted {
			continue
		}
		if len(list) == 0 {
			places = append(places, at)
		}
		edits[at] = append(list, e)
	}
	for _, at := range places {
		if list := edits[at]; len(list) == s.state.count[at.block] {
			for _, e := range list {
				e.joinTo(list[0], "every instance", "changes in every instance of its block")
			}
		}
	}
}
