package cause

import (
	"slices"

	"planreview/analysis/report"
)

// byComputedValue explains what is computed from a root variable with a single
// value, and does not show it: a tier picks a size, or a count sets a quota.
func (s *Search) byComputedValue() {
	if len(s.variables) == 0 {
		return
	}
	for _, found := range s.changedInputs(s.open(known)) {
		from := s.sourcesOf(found.edits[0])
		if len(from.Variables) == 1 && len(from.Targets) == 0 && !from.Opaque && s.mayHaveChanged(from.Variables[0], found.edits) {
			s.variableRoot(from.Variables[0])
		}
	}
	for e := range s.open(known) {
		if !e.doubtful {
			s.deriveFromVariable(e)
			s.deriveFromElement(e)
		}
	}
}

// deriveFromElement gives a list variable the rest of an element that it is seen
// to change, as where a for expression makes a record of each of its values.
func (s *Search) deriveFromElement(e *edit) {
	from := s.sourcesOf(e)
	isInElement := len(e.path) > 2 && e.path[1].IsIndex
	if e.isExplained() || !isInElement || len(from.Variables) != 1 {
		return
	}
	name := from.Variables[0]
	if !s.hasChanged(name) || !s.variables[name].isCollection() {
		return
	}
	r := s.variableRoot(name)
	if slices.ContainsFunc(e.siblings(), func(other *edit) bool { return other.root() == r && other.path.Overlaps(e.path[:2]) }) {
		e.startAt(r, "reference", report.Likely, e.attribute()+" is computed from var."+name)
	}
}

// mayHaveChanged reports whether a variable has a single value that neither the
// edits that draw on it, nor any other object, held before.
func (s *Search) mayHaveChanged(name string, edits []*edit) bool {
	value := s.variables[name].value.Scalar()
	heldValue := func(e *edit) bool {
		old, _ := e.surroundings()
		return holds(old, string(value))
	}
	return value != "" && !s.wasHeld("var."+name, string(value)) && !slices.ContainsFunc(firstOf(edits, candidatesTried), heldValue)
}

// deriveFromVariable gives e to a variable that is known to have changed. In a
// map, each mention of the variable accounts for one key.
func (s *Search) deriveFromVariable(e *edit) {
	name, spare := "", 0
	for _, candidate := range s.sourcesOf(e).Variables {
		if !s.hasChanged(candidate) || s.variables[candidate].isCollection() || s.isNamedAfterAnother(e, candidate) {
			continue
		}
		if left := s.spareMentions(e, candidate); left > 0 && !s.isWrittenOut(e, candidate) {
			if spare += left; name == "" {
				name = candidate
			}
		}
	}
	if name == "" {
		return
	}
	rivals := slices.DeleteFunc(e.siblings(), func(other *edit) bool { return other.isExplained() || s.isNamedAfterAnother(other, name) })
	if _, areOwn := e.references(); areOwn || len(rivals) <= spare {
		e.startAt(s.variableRoot(name), "reference", report.Likely, e.attribute()+" is computed from var."+name)
		return
	}
	// Which of the keys is the variable's cannot be told, so all stay edits of their own too.
	share := &edit{node: e.node, form: known, path: e.path[:1], key: e.attribute(), sources: e.sources}
	share.startAt(s.variableRoot(name), "reference", report.Possible, "some part of "+e.attribute()+" is computed from var."+name)
	e.node.edits = append(e.node.edits, share)
}

// isWrittenOut reports whether e is in a text that, in some instance of its block,
// gains the variable's very value. The other lines may then be the template's own.
func (s *Search) isWrittenOut(e *edit, name string) bool {
	value := s.variables[name].value.Scalar()
	shows := func(other *edit) bool { return other.attribute() == e.attribute() && other.gains(string(value)) }
	return isDocument(e) && slices.ContainsFunc(firstOf(s.changing[e.node.Block], candidatesTried), func(n *node) bool {
		return slices.ContainsFunc(firstOf(n.edits, editsTried), shows)
	})
}

// spareMentions counts the mentions of a variable in e's expression that no
// other edit has used up.
func (s *Search) spareMentions(e *edit, name string) int {
	refs, areOwn := e.references()
	if areOwn {
		return 1
	}
	mentions := 0
	for _, ref := range firstOf(refs, editsTried) {
		if s.passesOn(e, ref, name) {
			mentions++
		}
	}
	taken := slices.DeleteFunc(e.siblings(), func(other *edit) bool { return other.root() != s.variableRoot(name) })
	return max(mentions, 1) - len(taken)
}
