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
	if s.isFirstCreation() {
		return
	}
	edits := slices.Collect(s.rooted(report.CauseEdit, report.CauseAdded, report.CauseRemoved, report.CauseVariable, report.CauseDataSource))
	// An edit that several entries account for must not make them one.
	edits = slices.DeleteFunc(edits, func(e *edit) bool { return len(e.links) > 1 })
	elements := map[string][]element{}
	for _, e := range edits {
		el := e.element()
		if token := longestToken(el.value); len(elements[token]) < candidatesTried && len(token) > 1 {
			elements[token] = append(elements[token], el)
		}
	}
	for _, e := range edits {
		for _, token := range e.changedTokens() {
			for _, el := range elements[token] {
				if el.edit.root() != e.root() && s.repeats(e, el) {
					e.joinTo(el.edit, "shared value", "has the same entry come or go as "+e.node.name(el.edit.node))
				}
			}
		}
	}
}

// element returns what e adds or removes as a whole. Its value may be empty.
func (e *edit) element() element {
	el := element{edit: e, added: len(e.new) > 0}
	switch {
	case e.form == whole:
		el.added = e.node.does(report.Create)
		for _, name := range instanceNames(e.node) {
			el.value = name
		}
	case e.keyChanged:
		el.value = e.key
	case isDocument(e):
	case len(e.new) == 1:
		el.value = e.new[0]
	case len(e.new) == 0 && len(e.old) == 1:
		el.value = e.old[0]
	}
	return el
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
	// A new block has every key of its collection, old or new.
	isNewBlock := func(e *edit) bool { return e.form == whole && !s.existed(e.node) }
	if isNewBlock(e) || isNewBlock(el.edit) {
		return false
	}
	own, other := s.sourcesOf(e), s.sourcesOf(el.edit)
	isTelling := isIdentifying(el.value) || el.edit.form == whole && isDistinctive(el.value)
	mayShareSource := own.shares(other) || own.Opaque && other.Opaque && isTelling
	if !mayShareSource || len(el.value) < 3 || isBoolean(el.value) {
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
