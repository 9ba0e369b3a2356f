package cause

import (
	"planreview/analysis/report"
)

// bySwap makes one cause of a new block and a removed one whose place it takes:
// a value that came from the old object now comes from the new.
func (s *Search) bySwap() {
	for _, n := range s.nodes {
		for _, e := range n.edits {
			if fresh := s.newSupplier(e); fresh != nil {
				s.joinReplaced(e, fresh)
			}
		}
	}
}

// newSupplier returns the object of a new block that a single value now comes
// from, or nil. In a list, one element may come as another goes by chance.
func (s *Search) newSupplier(e *edit) *node {
	if len(e.links) != 1 || len(e.old) != 1 || e.form == whole || e.isElement() {
		return nil
	}
	if from := e.links[0].from; from != nil && from.does(report.Create) && !s.existed(from) {
		return from
	}
	return nil
}

func (s *Search) joinReplaced(e *edit, fresh *node) {
	for _, id := range s.deleted.heldIn(e.node, e.old) {
		added, removed := fresh.whole().root(), id.node.whole().root()
		isAddition := added != nil && added.kind == report.CauseAdded
		isRemoval := removed != nil && removed.kind == report.CauseRemoved
		if isAddition && isRemoval && id.node.Block == nil {
			unite(added, removed)
			added.confidence = report.Likely
			added.detail = "A value that came from a block that is gone now comes from a new one."
			added.replaces = string(id.node.address().Block())
		}
	}
}
