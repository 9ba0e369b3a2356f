package cause

import (
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byHiddenEdit uncovers the real edits behind "(known after apply)". Where a
// deferred read only renders its arguments, those that are known can be
// compared with what it rendered last time: the consumer's old value.
func (s *Search) byHiddenEdit() {
	for _, n := range s.nodes {
		if n.does(report.Read) {
			continue
		}
		for _, e := range n.edits {
			for _, l := range e.links {
				if e.form == unknown && l.from != nil && l.from.does(report.Read) && l.confidence != report.Possible {
					s.compareWithRead(e, l.from)
				}
			}
		}
	}
}

func (s *Search) compareWithRead(e *edit, read *node) {
	if !renders(read.Block) {
		return
	}
	_, arguments := s.plan.Secrets.Values(read.Entry)
	before, _ := s.plan.Secrets.Values(e.node.Entry)
	found := compareRendering(arguments, before.Get(e.attribute()))
	if !found.isComparable || len(found.added)+len(found.removed) > 0 {
		e.node.mayDiffer = true
	}
	if !found.isComparable || len(found.added)+len(found.removed) == 0 {
		return
	}
	if before.Get(e.attribute()).HasSensitive() {
		for _, value := range append(found.added, found.removed...) {
			value.Sensitive = true
		}
	}
	hidden := report.HiddenEdit{
		Attribute: e.attribute(), Read: read.address().Text, Argument: found.argument,
		Added: s.showAll(found.added), Removed: s.showAll(found.removed),
	}
	var parts []string
	if len(hidden.Added) > 0 {
		parts = append(parts, "gains "+strings.Join(hidden.Added, ", "))
	}
	if len(hidden.Removed) > 0 {
		parts = append(parts, "loses "+strings.Join(hidden.Removed, ", "))
	}
	hidden.Text = e.attribute() + " " + strings.Join(parts, " and ") + ", by the known arguments of " + e.node.name(read)
	e.node.Shown.HiddenEdits = append(e.node.Shown.HiddenEdits, hidden)
	// What is granted on a new object comes with that object.
	if !read.waitsForCreation() {
		s.addHiddenEdit(e, read, found)
	}
}

// addHiddenEdit adds what was found as an edit of its own, with the read's
// arguments for its sources.
func (s *Search) addHiddenEdit(e *edit, read *node, found rendering) {
	uncovered := &edit{
		node: e.node, form: known, path: plan.Path{e.path[0], plan.Index(0)}, key: e.attribute(), sources: s.sourcesOf(e),
	}
	for _, value := range found.added {
		uncovered.new, uncovered.sensitive = append(uncovered.new, value.Text), uncovered.sensitive || value.Sensitive
	}
	for _, value := range found.removed {
		uncovered.old, uncovered.sensitive = append(uncovered.old, value.Text), uncovered.sensitive || value.Sensitive
	}
	uncovered.hiddenBy = read
	e.node.edits = append(e.node.edits, uncovered)
}
