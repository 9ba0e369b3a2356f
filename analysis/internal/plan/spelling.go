package plan

import "unsafe"

// Spelling returns the entry's old and new value as JSON, without parsing or
// copying, for a quick look at whether parsing is worth it.
func (c *Change) Spelling() (before, after string) { return c.before.text(), c.after.text() }

// Spelling returns the object's attributes as JSON, without parsing or copying.
func (s *Stored) Spelling() string { return s.values.text() }

func (r raw) text() string { return unsafe.String(unsafe.SliceData(r), len(r)) }
