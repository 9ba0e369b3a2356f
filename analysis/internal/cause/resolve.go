package cause

import (
	"cmp"
	"slices"

	"planreview/analysis/report"
)

// resolution is what following a node's links has found.
type resolution struct {
	// reasons holds each way in which a cause reaches the node.
	reasons []reason
	owner   *root
	// depth is the number of steps from the owner's root.
	depth int

	gathering, choosing progress
}

type progress uint8

const (
	notStarted progress = iota
	underWay
	finished
)

// reason is one cause reaching one edit, by one link.
type reason struct {
	root *root
	edit *edit
	link *link
}

// mostCauses bounds the causes that are passed on from one change.
const mostCauses = 8

// resolve gives every node its causes and its owner.
func (s *Search) resolve() {
	for _, n := range s.nodes {
		s.gather(n)
	}
	for _, n := range s.nodes {
		counted := map[*root]bool{}
		for _, r := range n.reasons {
			if !counted[r.root] {
				counted[r.root] = true
				r.root.reach++
			}
			if r.link.root != nil {
				r.root.edits = append(r.root.edits, r.edit)
			}
		}
	}
	for _, n := range s.nodes {
		n.chooseOwner()
	}
}

// gather collects the causes of n from upstream. A cycle is cut where it closes.
func (s *Search) gather(n *node) {
	if n.gathering != notStarted {
		return
	}
	n.gathering = underWay
	for _, e := range n.edits {
		for i := range e.links {
			l := &e.links[i]
			if l.root != nil {
				n.reasons = append(n.reasons, reason{l.root.find(), e, l})
				continue
			}
			s.gather(l.from)
			for _, r := range l.passedOn() {
				n.reasons = append(n.reasons, reason{r, e, l})
			}
		}
	}
	if len(n.reasons) == 0 {
		e := n.addWhole()
		s.giveUp(e)
		n.reasons = []reason{{e.root(), e, &e.links[0]}}
	}
	n.gathering = finished
}

// passedOn returns the causes that travel along a link: those of the attribute
// upstream if it is edited itself, else those that replace the object, else all.
func (l *link) passedOn() []*root {
	if l.from.gathering != finished {
		return nil
	}
	for _, passes := range []func(reason) bool{
		func(r reason) bool { return r.edit == l.via },
		func(r reason) bool {
			return l.attribute != "" && r.edit.attribute() == l.attribute && !l.from.does(report.Read)
		},
		func(r reason) bool { return l.attribute != "" && r.edit.forcesReplacement() },
		func(r reason) bool {
			return r.root.kind != report.CauseMoved && (l.attribute == "" || r.root.kind != report.CauseProvider)
		},
		func(reason) bool { return true },
	} {
		var roots []*root
		for _, r := range l.from.reasons {
			if passes(r) && len(roots) < mostCauses && !slices.Contains(roots, r.root) {
				roots = append(roots, r.root)
			}
		}
		if len(roots) > 0 {
			return roots
		}
	}
	return nil
}

func (n *node) chooseOwner() {
	if n.choosing != notStarted {
		return
	}
	n.choosing = underWay
	for _, r := range n.reasons {
		if r.link.from != nil {
			r.link.from.chooseOwner()
		}
	}
	slices.SortStableFunc(n.reasons, compareReasons)
	best := n.reasons[0]
	n.owner = best.root
	if best.link.from != nil {
		n.depth = best.link.from.depth + 1
	}
	n.choosing = finished
}

// compareReasons puts first the cause that should own a change.
func compareReasons(a, b reason) int {
	for _, isBetter := range []func(reason) bool{
		func(r reason) bool { return r.root.kind != report.CauseMoved },
		func(r reason) bool { return r.edit.form == whole && r.link.confidence != report.Possible },
		func(r reason) bool { return r.edit.forcesReplacement() },
		func(r reason) bool { return r.root.kind != report.CauseProvider },
		func(r reason) bool { return r.link.root != nil },
		func(r reason) bool { return r.link.confidence != report.Possible },
		func(r reason) bool { return r.link.from == nil || r.link.from.owner == r.root },
	} {
		if x, y := isBetter(a), isBetter(b); x != y {
			if x {
				return -1
			}
			return 1
		}
	}
	return cmp.Compare(a.root.reach, b.root.reach)
}
