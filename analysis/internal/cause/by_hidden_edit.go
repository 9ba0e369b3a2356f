package cause

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byHiddenEdit uncovers the real edits behind "(known after apply)". Where a
// deferred read only renders its arguments, those that are known can be
// compared with what it rendered last time: the consumer's old value. A saved
// plan has any read's earlier arguments.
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
	earlier := s.earlierResult(read.address())
	if !renders(read.Block) && earlier == nil {
		return
	}
	_, arguments := s.plan.Secrets.Values(read.Entry)
	before, _ := s.plan.Secrets.Values(e.node.Entry)
	var found rendering
	if renders(read.Block) {
		found = compareRendering(arguments, before.Get(e.attribute()))
	}
	if !found.isComparable && earlier != nil {
		found = compareArguments(read, earlier, arguments)
	}
	s.plan.Unit.SourceWouldHelp = s.plan.Unit.SourceWouldHelp || !found.isComparable && s.plan.Source == nil
	if !found.isComparable || len(found.added)+len(found.removed) > 0 {
		e.node.mayDiffer = true
	}
	if !found.isComparable || len(found.added)+len(found.removed) == 0 {
		return
	}
	// What a secret replaces may be a secret that is known from nowhere else.
	if before.Get(e.attribute()).HasSensitive() || slices.ContainsFunc(found.added, s.plan.Secrets.Holds) {
		for _, value := range slices.Concat(found.added, found.removed) {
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

// compareArguments compares a read's known arguments with those of its last run.
func compareArguments(read *node, earlier, arguments *plan.Value) rendering {
	found := rendering{isComparable: true}
	scratch := &node{Change: read.Change}
	scratch.findEdits(earlier, arguments)
	for _, e := range scratch.edits {
		// An argument that is left out came back with its default.
		isDefault := len(e.new) == 0 && !e.isElement() && arguments.At(e.path) != nil
		if e.form != known || isDefault {
			continue
		}
		found.argument = e.attribute()
		gone, fresh := differingLines(strings.Join(e.old, "\n"), strings.Join(e.new, "\n"))
		for _, line := range fresh {
			found.added = append(found.added, &plan.Value{Kind: plan.String, Text: plan.Text(line), Sensitive: e.sensitive})
		}
		for _, line := range gone {
			found.removed = append(found.removed, &plan.Value{Kind: plan.String, Text: plan.Text(line), Sensitive: e.sensitive})
		}
	}
	return found
}

// addHiddenEdit adds what was found as an edit of its own, with the read's
// arguments for its sources.
func (s *Search) addHiddenEdit(e *edit, read *node, found rendering) {
	uncovered := &edit{
		node: e.node, form: known, path: plan.Path{e.path[0], plan.Index(0)}, key: e.attribute(), sources: s.sourcesOf(e),
	}
	for _, value := range found.added {
		uncovered.new, uncovered.sensitive = append(uncovered.new, string(value.Text)), uncovered.sensitive || value.Sensitive
	}
	for _, value := range found.removed {
		uncovered.old, uncovered.sensitive = append(uncovered.old, string(value.Text)), uncovered.sensitive || value.Sensitive
	}
	uncovered.hiddenBy = read
	e.node.edits = append(e.node.edits, uncovered)
}
