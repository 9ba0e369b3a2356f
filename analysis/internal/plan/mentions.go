package plan

import "bytes"

// BeforeMentions reports, without parsing, whether the old value's JSON holds
// text, which must need no escaping. It lets a caller skip most entries.
func (c *Change) BeforeMentions(text string) bool { return bytes.Contains(c.before, []byte(text)) }

// AfterMentions is BeforeMentions for the planned value.
func (c *Change) AfterMentions(text string) bool { return bytes.Contains(c.after, []byte(text)) }

// MayBeUnknown reports, without parsing, whether a member with this name, at
// any depth, is unknown as a whole.
func (c *Change) MayBeUnknown(name string) bool { return c.unknown.hasMember(name, "true") }

// MayBeSet reports, without parsing, whether a planned member with this name, at
// any depth, has the literal, such as true, for its value.
func (c *Change) MayBeSet(name, literal string) bool { return c.after.hasMember(name, literal) }

func (r raw) hasMember(name, literal string) bool {
	for rest := []byte(r); ; {
		var found bool
		if _, rest, found = bytes.Cut(rest, []byte(name)); !found {
			return false
		}
		if bytes.HasPrefix(rest, []byte(`"`)) && bytes.HasPrefix(bytes.TrimLeft(rest[1:], ": \t\r\n"), []byte(literal)) {
			return true
		}
	}
}
