package secret

import (
	"iter"
	"strings"

	"planreview/analysis/internal/plan"
)

// markedValues parses an entry's values, and adds the marks that the plan leaves out.
func (m *Masker) markedValues(scratch *plan.Scratch, c *plan.Change) (before, after *plan.Value) {
	before, after = scratch.Values(c)
	// Drift and deposed objects may lack the marks that the live object has.
	if live := m.marked[c.Address.Text]; live != nil && live != c {
		old, planned := scratch.Values(live)
		copyMarks(old, before)
		copyMarks(planned, after)
	}
	for _, path := range m.coveredPaths[c] {
		after.At(path).MarkSensitive()
	}
	for _, v := range []*plan.Value{before, after} {
		m.policy.MarkObject(c.Type, v)
		if m.isSensitiveOutput(c) {
			v.Get("value").MarkSensitive()
		}
	}
	for old, planned := range counterparts(before, after) {
		if old.Sensitive != planned.Sensitive {
			markUnlessNull(old)
			markUnlessNull(planned)
		} else if old.Kind == plan.String && !old.Sensitive && old.Text != planned.Text && m.IsWhole(planned.Text) {
			old.Sensitive = true
		}
	}
	m.markMirrors(before)
	m.markMirrors(after)
	return before, after
}

func markUnlessNull(v *plan.Value) {
	if !v.Is(plan.Null) {
		v.MarkSensitive()
	}
}

// isSensitiveOutput finds the flag where plans before 0.15 keep it.
func (m *Masker) isSensitiveOutput(c *plan.Change) bool {
	name, isOutput := strings.CutPrefix(c.Address.Text, "output.")
	if !isOutput {
		return false
	}
	declared := m.plan.Root.Outputs[name]
	isNamed := func(v *plan.Value) bool { return v != nil && m.policy.IsSecret(name, v) }
	return declared != nil && declared.Sensitive || m.plan.StateOutputs[name].HasSensitive() ||
		isNamed(c.After().Get("value")) || isNamed(c.Before().Get("value"))
}

func (m *Masker) markMirrors(v *plan.Value) {
	for item := range v.All() {
		if original := m.policy.Mirrored(item.Key); original != "" {
			copyMarks(v.Get(original), item)
		}
		if item.Len() > 0 {
			m.markMirrors(item)
		}
	}
}

// copyMarks marks in to what is marked at the same place in from.
func copyMarks(from, to *plan.Value) {
	for original, duplicate := range counterparts(from, to) {
		if original.Sensitive && !duplicate.Sensitive {
			markUnlessNull(duplicate)
		}
	}
}

// counterparts yields the values that stand at the same place in a and b, at
// every depth. Elements go by their names, or else by position.
func counterparts(a, b *plan.Value) iter.Seq2[*plan.Value, *plan.Value] {
	return func(yield func(a, b *plan.Value) bool) { visitCounterparts(a, b, yield) }
}

func visitCounterparts(a, b *plan.Value, yield func(a, b *plan.Value) bool) bool {
	if a == nil || b == nil {
		return true
	}
	if !yield(a, b) {
		return false
	}
	if a.Kind != b.Kind || b.Len() == 0 {
		return true
	}
	if a.Kind == plan.Object {
		for item, partner := range plan.Members(a, b) {
			if !visitCounterparts(item, partner, yield) {
				return false
			}
		}
		return true
	}
	var named map[string]*plan.Value
	if a.Len()+b.Len() > 2 {
		named = byName(b)
	}
	for i := range a.Items {
		item := &a.Items[i]
		var partner *plan.Value
		if named != nil && elementName(item) != "" {
			partner = named[elementName(item)]
		} else if a.Len() == b.Len() {
			partner = &b.Items[i]
		}
		if !visitCounterparts(item, partner, yield) {
			return false
		}
	}
	return true
}

func byName(list *plan.Value) map[string]*plan.Value {
	named := map[string]*plan.Value{}
	for element := range list.All() {
		named[elementName(element)] = element
	}
	return named
}

func elementName(v *plan.Value) string { return string(v.Get("name").Scalar() + v.Get("key").Scalar()) }
