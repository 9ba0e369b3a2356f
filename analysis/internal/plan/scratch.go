package plan

// Scratch is memory for the values of one entry at a time. A pass over a large plan would
// otherwise leave several times the plan's size to the collector. A nil one allocates anew.
type Scratch struct{ items []Value }

// Reset ends the life of all values in the scratch. Only their strings stay valid.
func (s *Scratch) Reset() {
	if s != nil {
		s.items = s.items[:0]
	}
}

// hold copies items, and leaves room for so many more.
func (s *Scratch) hold(items []Value, room int) []Value {
	size := len(items) + room
	if s == nil {
		return append(make([]Value, 0, size), items...)
	}
	if len(s.items)+size > cap(s.items) {
		s.items = make([]Value, 0, 2*cap(s.items)+size)
	}
	start := len(s.items)
	s.items = s.items[:start+size]
	return append(s.items[start:start:start+size], items...)
}

// Before is [Change.Before] in the scratch.
func (s *Scratch) Before(c *Change) *Value { return c.wrap(s.parse(c.before, "", c.beforeSensitive)) }

// After is [Change.After] in the scratch.
func (s *Scratch) After(c *Change) *Value {
	return c.wrap(s.parse(c.after, c.unknown, c.afterSensitive))
}

// Values returns both.
func (s *Scratch) Values(c *Change) (before, after *Value) { return s.Before(c), s.After(c) }
