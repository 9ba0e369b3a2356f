package cause

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byVariable finds the values that come from a root variable. No plan records
// a variable's earlier value, so this is never more than likely.
func (s *Search) byVariable() {
	if len(s.plan.Variables) == 0 {
		return
	}
	variables := map[string]variable{}
	for name, value := range s.plan.Variables {
		variables[name] = newVariable(name, value)
	}
	all := sortedKeys(variables)
	for e := range s.open(known) {
		from := s.sourcesOf(e)
		for _, name := range from.Variables {
			s.explainByVariable(e, variables[name], true)
		}
		if from.Opaque && !e.isExplained() && (from.expr != nil || len(e.path) > 1) {
			for _, name := range all {
				s.explainByVariable(e, variables[name], false)
			}
		}
	}
	for e := range s.open(known) {
		s.deriveFromVariable(e, variables)
	}
	for e := range s.openWholes(report.Create, report.Delete) {
		s.explainInstanceByVariable(e, variables)
	}
}

type variable struct {
	name  string
	value *plan.Value
	// texts holds the scalars and the keys.
	texts []string
}

func newVariable(name string, value *plan.Value) variable {
	v := variable{name: name, value: value, texts: texts(value)}
	value.Any(func(item *plan.Value) bool {
		if item != value && item.Key != "" {
			v.texts = append(v.texts, item.Key)
		}
		return false
	})
	return v
}

func (v variable) isCollection() bool { return v.value.Is(plan.List) || v.value.Is(plan.Object) }

// explainByVariable looks for v's value in what e brings in. Without a
// reference, only a local can have passed it on, and it must be all of the edit.
func (s *Search) explainByVariable(e *edit, v variable, isReferenced bool) {
	if e.doubtful {
		return
	}
	gained := ""
	for _, text := range v.texts {
		if len(text) > len(gained) && e.gains(text) {
			gained = text
		}
	}
	if gained == "" && isReferenced {
		gained = e.pickedFrom(v.texts)
	}
	if gained == "" {
		if isReferenced && len(e.new) == 0 && v.isCollection() && !e.isExplained() && v.fills(e) {
			e.startAt(s.variableRoot(v.name), "reference", report.Likely, e.attribute()+" drops what var."+v.name+" no longer holds")
		}
		return
	}
	isAllOfIt := e.addsOnly(v.texts)
	switch {
	case !isReferenced && !isDistinctive(gained) && (!isAllOfIt || len(gained) < 2 || !isDigit(gained[0]) || len(e.old) == 0):
	case !isReferenced && !isAllOfIt && !isIdentifying(gained) && (len(e.old) == 0 || v.isCollection()):
	case len(e.old) == 0 && !v.isCollection() && (!isAllOfIt || !isReferenced):
	case len(e.old) == 0 && !isAllOfIt && holds(opened(e.node.Entry.Before().Get(e.attribute())), gained):
	case s.wasHeld("var."+v.name, gained):
	default:
		evidence, text := "reference", e.attribute()+" takes its new value from var."+v.name
		if !isReferenced {
			evidence, text = "equal value", e.attribute()+" gains the value of var."+v.name+", which a local may pass on"
			s.plan.Unit.SourceWouldHelp = true
		}
		e.startAt(s.variableRoot(v.name), evidence, report.Likely, text)
	}
}

// fills reports whether e's attribute still holds all of v, and what e takes out
// is not in v.
func (v variable) fills(e *edit) bool {
	if e.keyChanged && slices.Contains(v.texts, e.key) || !e.keyChanged && len(e.old) == 1 && slices.Contains(v.texts, e.old[0]) {
		return false
	}
	kept := opened(e.node.Entry.After().Get(e.attribute()))
	isLost := func(text string) bool { return isDistinctive(text) && !holds(kept, text) }
	return e.form == whole || !slices.ContainsFunc(texts(v.value), isLost)
}

// deriveFromVariable explains a value that is computed from a single-valued
// variable that other edits show to have changed.
func (s *Search) deriveFromVariable(e *edit, variables map[string]variable) {
	for _, name := range s.sourcesOf(e).Variables {
		r := s.roots[rootKey{report.CauseVariable, name}]
		isTaken := func(other *edit) bool { return other.attribute() == e.attribute() && other.root() == r }
		if r != nil && !variables[name].isCollection() && !e.doubtful && !slices.ContainsFunc(e.node.edits, isTaken) {
			e.startAt(r, "reference", report.Likely, e.attribute()+" is computed from var."+name)
			return
		}
	}
}

// explainInstanceByVariable explains a creation or a deletion by the variable
// that its count or for_each is taken from.
func (s *Search) explainInstanceByVariable(e *edit, variables map[string]variable) {
	from, n := s.sourcesOf(e), e.node
	if s.isFirstCreation() {
		return
	}
	for _, name := range from.Variables {
		v := variables[name]
		hasChanged := s.roots[rootKey{report.CauseVariable, name}] != nil
		isAlone := len(from.Variables) == 1 && !from.Opaque
		isSwitch := v.value.Is(plan.Bool) && isAlone
		// A new block that repeats over an old variable is no change to the variable.
		if !isSwitch && !hasChanged && (!isAlone || !s.existed(n)) {
			continue
		}
		if names := instanceNames(n); v.isCollection() && len(names) > 0 && !v.accountsFor(n, names, isAlone) {
			continue
		}
		e.startAt(s.variableRoot(name), "count", likelyIf(hasChanged || !isSwitch), "its count or for_each is taken from var."+name)
		return
	}
}

// accountsFor reports whether v has the key of a new instance, or can have had
// that of a deleted one.
func (v variable) accountsFor(n *node, names []string, isAlone bool) bool {
	hasKey := slices.ContainsFunc(names, func(name string) bool { return holds(v.texts, name) }) ||
		slices.ContainsFunc(v.texts, func(text string) bool { return holds(names, text) })
	if n.does(report.Create) {
		return hasKey
	}
	return isAlone || !hasKey
}

// instanceNames returns the for_each keys in n's address.
func instanceNames(n *node) []string {
	var names []string
	for _, key := range instanceKeys(n.address(), 0) {
		if _, isIndex := plan.KeyIndex(key); !isIndex {
			names = append(names, plan.KeyText(key))
		}
	}
	return names
}

func (s *Search) variableRoot(name string) *root {
	return s.rootFor(name, root{
		kind: report.CauseVariable, confidence: report.Likely, origin: "var." + name,
		detail: "The new values come from this variable. No plan records its earlier value, so an expression may instead have been pointed at it.",
	})
}
