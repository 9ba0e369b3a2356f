package secret

import (
	"iter"
	"strings"

	"planreview/analysis/internal/plan"
)

// Mirrored returns the attribute that a provider copies into the named one,
// without its marks, or "".
func Mirrored(name string) string {
	switch name {
	case "tags_all":
		return "tags"
	case "effective_labels", "terraform_labels":
		return "labels"
	case "effective_annotations":
		return "annotations"
	case "output":
		return "input"
	case "object":
		return "manifest"
	}
	return ""
}

// markedValues parses an entry's values, and adds the marks that the plan leaves out.
func (m *Masker) markedValues(c *plan.Change) (before, after *plan.Value) {
	before, after = c.Before(), c.After()
	// Drift and deposed objects may lack the marks that the live object has.
	if live := m.marked[c.Address.Text]; live != nil && live != c {
		old, planned := live.Before(), live.After()
		copyMarks(old, before)
		copyMarks(planned, after)
		plan.Recycle(old, planned)
	}
	for _, v := range []*plan.Value{before, after} {
		m.markObject(c.Type, v)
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
	markMirrors(before)
	markMirrors(after)
	return before, after
}

func markUnlessNull(v *plan.Value) {
	if v.Kind != plan.Null {
		v.MarkSensitive()
	}
}

// markObject marks what the names in a resource's or data source's value tell.
func (m *Masker) markObject(resourceType string, v *plan.Value) {
	m.names.mark(v)
	if name := secretAttribute(resourceType); name != "" && m.names.broad {
		v.Get(name).MarkSensitive()
	}
}

// isSensitiveOutput finds the flag where plans before 0.15 keep it.
func (m *Masker) isSensitiveOutput(c *plan.Change) bool {
	name, isOutput := strings.CutPrefix(c.Address.Text, "output.")
	if !isOutput {
		return false
	}
	declared := m.plan.Root.Outputs[name]
	return declared != nil && declared.Sensitive || m.plan.StateOutputs[name].HasSensitive() ||
		m.names.isSecret(name) && (couldBeSecret(c.After().Get("value")) || couldBeSecret(c.Before().Get("value")))
}

func markMirrors(v *plan.Value) {
	for item := range v.All() {
		if original := Mirrored(item.Key); original != "" {
			copyMarks(v.Get(original), item)
		}
		if item.Len() > 0 {
			markMirrors(item)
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
	var named map[string]*plan.Value
	if a.Kind == plan.List && a.Len()+b.Len() > 2 {
		named = byName(b)
	}
	for i := range a.Items {
		item := &a.Items[i]
		partner := b.Get(item.Key)
		if named != nil && elementName(item) != "" {
			partner = named[elementName(item)]
		} else if a.Kind == plan.List && a.Len() == b.Len() {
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
