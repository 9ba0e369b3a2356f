package plan

import "strings"

// BeforeMentions reports, without parsing, whether the old value's JSON holds
// text, which must need no escaping. It lets a caller skip most entries.
func (c *Change) BeforeMentions(text string) bool { return strings.Contains(string(c.before), text) }

// AfterMentions is BeforeMentions for the planned value.
func (c *Change) AfterMentions(text string) bool { return strings.Contains(string(c.after), text) }

// MayBeUnknown reports, without parsing, whether a member with this name, at
// any depth, is unknown as a whole.
func (c *Change) MayBeUnknown(name string) bool { return c.unknown.hasMember(name, "true") }

// MayBeSet reports, without parsing, whether a planned member with this name, at
// any depth, has the literal, such as true, for its value.
func (c *Change) MayBeSet(name, literal string) bool { return c.after.hasMember(name, literal) }

func (r raw) hasMember(name, literal string) bool {
	for rest := string(r); ; {
		var found bool
		if _, rest, found = strings.Cut(rest, name); !found {
			return false
		}
		if strings.HasPrefix(rest, `"`) && strings.HasPrefix(strings.TrimLeft(rest[1:], ": \t\r\n"), literal) {
			return true
		}
	}
}
