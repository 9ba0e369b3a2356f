package secret

import (
	"slices"

	"planreview/analysis/internal/plan"
)

// Marked returns one of the plan's variables, defaults, constants or earlier
// reads, or a part of one, with Sensitive set on its secrets. The plan itself
// never changes: the result is a copy where a mark had to be added, and is not
// to be changed either.
func (m *Masker) Marked(v *plan.Value) *plan.Value {
	if len(m.covered) == 0 || !v.Any(func(item *plan.Value) bool { return m.covered[item] }) {
		return v
	}
	return new(m.copyOf(v))
}

// copyOf copies v and all inside it, with the marks that it lacks.
func (m *Masker) copyOf(v *plan.Value) plan.Value {
	duplicate := *v
	duplicate.Sensitive = v.Sensitive || m.covered[v]
	duplicate.Items = slices.Clone(v.Items)
	for i := range v.Items {
		duplicate.Items[i] = m.copyOf(&v.Items[i])
	}
	return duplicate
}

// cover lets mark work on a copy of one of the plan's own values, and remembers
// the marks that it adds. It returns the copy.
func (c *collector) cover(v *plan.Value, mark func(*plan.Value)) *plan.Value {
	if v == nil {
		return nil
	}
	duplicate := new(c.copyOf(v))
	mark(duplicate)
	c.remember(v, duplicate)
	return duplicate
}

func (c *collector) remember(v, marked *plan.Value) {
	if marked.Sensitive && !v.Sensitive {
		c.covered[v] = true
	}
	for i := range v.Items {
		c.remember(&v.Items[i], &marked.Items[i])
	}
}
