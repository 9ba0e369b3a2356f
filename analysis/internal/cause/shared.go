package cause

import (
	"slices"

	"planreview/analysis/report"
)

// element is a value that one root adds or removes as a whole: an entry of a
// list, a map's key, or an instance's key.
type element struct {
	edit  *edit
	value string
	added bool
}

// bySharedValue unites roots where one entry turns up in different shapes: as
// a list's element here, a line of a script there, and a for_each key elsewhere.
func (s *Search) bySharedValue() {
	elements := map[string][]element{}
	var edits []*edit
	for _, n := range s.nodes {
		for _, e := range n.edits {
			if r := e.root(); r == nil || !r.isPlain() && r.kind != report.CauseVariable || !s.state.modules[""] {
				continue
			}
			edits = append(edits, e)
			for _, el := range e.elements() {
				if token := longestToken(el.value); len(elements[token]) < candidatesTried && len(token) > 1 {
					elements[token] = append(elements[token], el)
				}
			}
		}
	}
	for _, e := range edits {
		for _, token := range e.changedTokens() {
			for _, el := range elements[token] {
				if el.edit.root() != e.root() && s.repeats(e, el) {
					unite(el.edit.root(), e.root())
				}
			}
		}
	}
}

func (e *edit) elements() []element {
	var values []string
	added := len(e.new) > 0
	switch {
	case e.form == whole:
		values, added = instanceNames(e.node), e.node.does(report.Create)
		values = values[max(0, len(values)-1):]
	case e.form != known:
	case e.keyChanged:
		values = []string{e.key}
	case len(e.new) == 1:
		values = e.new
	case len(e.new) == 0 && len(e.old) == 1:
		values = e.old
	}
	var found []element
	for _, value := range values {
		found = append(found, element{e, value, added})
	}
	return found
}

func (e *edit) changedTokens() []string {
	if e.form != whole {
		return slices.Concat(e.change().added, e.change().removed)
	}
	var found []string
	for _, name := range instanceNames(e.node) {
		found = slices.AppendSeq(found, tokens(name))
	}
	return found
}

// repeats reports whether e adds or removes el too, and can have it from the
// same place.
func (s *Search) repeats(e *edit, el element) bool {
	own, other := s.sourcesOf(e), s.sourcesOf(el.edit)
	mayShare := own.Opaque && other.Opaque && (isIdentifying(el.value) || el.edit.form == whole && isDistinctive(el.value))
	if !mayShare && !own.shares(other) || len(el.value) < 3 || el.value == "true" || el.value == "false" {
		return false
	}
	switch {
	case e.form == whole:
		return e.node.does(report.Create) == el.added && holds(instanceNames(e.node), el.value)
	case !el.added:
		return e.loses(el.value)
	}
	// Where the element replaces another, so must it here.
	return e.gains(el.value) && (len(el.edit.old) != 1 || e.loses(el.edit.old[0]))
}
