package cause

import (
	"slices"

	"planreview/analysis/report"
)

// byVariableCount gives a variable the instances that it switches on or off.
func (s *Search) byVariableCount() {
	if len(s.variables) == 0 {
		return
	}
	for e := range s.openWholes(report.Create, report.Delete) {
		s.explainInstanceByVariable(e)
	}
}

// explainInstanceByVariable explains a creation or a deletion by the variable
// that its count or for_each is taken from.
func (s *Search) explainInstanceByVariable(e *edit) {
	from, n := s.sourcesOf(e), e.node
	if s.isFirstCreation() {
		return
	}
	for _, name := range from.Variables {
		v, hasChanged := s.variables[name], s.hasChanged(name)
		isAlone := len(from.Variables) == 1 && !from.Opaque
		isSwitch := v.isSwitch() && isAlone
		// A new block that repeats over an old variable is no change to the variable.
		resizesOldBlock := isAlone && s.existed(n)
		if !isSwitch && !hasChanged && !resizesOldBlock {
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
		if name := keyName(key); name != "" {
			names = append(names, name)
		}
	}
	return names
}
