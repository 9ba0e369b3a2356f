package cause

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byVariable finds the values that come from a root variable. No plan records
// a variable's earlier value, so this is never more than likely.
func (s *Search) byVariable() {
	if len(s.variables) == 0 {
		return
	}
	all := sortedKeys(s.variables)
	for e := range s.open(known) {
		if e.doubtful {
			continue
		}
		from := s.sourcesOf(e)
		for _, name := range from.Variables {
			s.explainByReferenced(e, s.variables[name])
		}
		mayComeFromLocal := from.Opaque && (from.expr != nil || len(e.path) > 1)
		if mayComeFromLocal && !e.isExplained() {
			for _, name := range all {
				s.explainByUnreferenced(e, s.variables[name])
			}
		}
	}
	// An existing block that gains or loses instances shows a variable to be new, too.
	for e := range s.openWholes(report.Create, report.Delete) {
		if s.existed(e.node) {
			s.explainInstanceByVariable(e)
		}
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

// isSwitch allows for a value from the command line, which a plan has as a string.
func (v variable) isSwitch() bool { return isBoolean(string(v.value.Scalar())) }

// gainedBy returns the longest of v's texts that e brings in, or "".
func (v variable) gainedBy(e *edit) string {
	gained := ""
	for _, text := range v.texts {
		if len(text) > len(gained) && e.gains(text) {
			gained = text
		}
	}
	return gained
}

// explainByReferenced looks for the value of a variable that e refers to.
func (s *Search) explainByReferenced(e *edit, v variable) {
	gained := v.gainedBy(e)
	if gained == "" {
		gained = e.pickedFrom(v.texts)
	}
	switch {
	case gained == "":
		if len(e.new) == 0 && v.isCollection() && !e.isExplained() && v.fills(e) {
			e.startAt(s.variableRoot(v.name), "reference", report.Likely, e.attribute()+" drops what var."+v.name+" no longer holds")
		}
	case !isDistinctive(gained) && s.isNamedAfterAnother(e, v.name):
	case s.isNewValue(e, v, gained):
		e.startAt(s.variableRoot(v.name), "reference", report.Likely, e.attribute()+" takes its new value from var."+v.name)
	}
}

// explainByUnreferenced looks for the value of a variable that only a local can
// have passed on. The commoner the value, the more of the edit it must be.
func (s *Search) explainByUnreferenced(e *edit, v variable) {
	gained, replaces := v.gainedBy(e), len(e.old) > 0
	if gained == "" || !replaces && !v.isCollection() {
		return
	}
	isAllOfIt := e.addsOnly(v.texts)
	isNewNumber := replaces && isAllOfIt && len(gained) >= 2 && isDigit(gained[0])
	isTellingWord := isDistinctive(gained) && (isAllOfIt || isIdentifying(gained) || replaces && !v.isCollection())
	if (isNewNumber || isTellingWord) && s.isNewValue(e, v, gained) {
		s.plan.Unit.SourceWouldHelp = true
		e.startAt(s.variableRoot(v.name), "equal value", report.Likely, e.attribute()+" gains the value of var."+v.name+", which a local may pass on")
	}
}

// isNewValue reports whether what e gains can be new to v. An addition that only
// mentions an old value, such as a new statement with the region in it, is not.
func (s *Search) isNewValue(e *edit, v variable, gained string) bool {
	isPartOfAddition := len(e.old) == 0 && !e.addsOnly(v.texts)
	if isPartOfAddition && (!v.isCollection() || holds(opened(e.node.Entry.Before().Get(e.attribute())), gained)) {
		return false
	}
	return !s.wasHeld("var."+v.name, gained)
}

// fills reports whether e's attribute still holds all of v, and what e takes out
// is not in v.
func (v variable) fills(e *edit) bool {
	hasLostKey := e.keyChanged && slices.Contains(v.texts, e.key)
	hasLostValue := !e.keyChanged && len(e.old) == 1 && slices.Contains(v.texts, e.old[0])
	if hasLostKey || hasLostValue {
		return false
	}
	kept := opened(e.node.Entry.After().Get(e.attribute()))
	isLost := func(text string) bool { return isDistinctive(text) && !holds(kept, text) }
	return e.form == whole || !slices.ContainsFunc(texts(v.value), isLost)
}

// hasChanged reports whether some evidence has shown a root variable to be new.
func (s *Search) hasChanged(name string) bool {
	return s.roots[rootKey{report.CauseVariable, name}] != nil
}

func (s *Search) variableRoot(name string) *root {
	return s.rootFor(name, root{
		kind: report.CauseVariable, confidence: report.Likely, origin: "var." + name,
		detail: "The new values come from this variable. No plan records its earlier value, so an expression may instead have been pointed at it.",
	})
}
