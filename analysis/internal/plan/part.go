package plan

// BeforeAt is Before().At(path), and parses only the attribute that the path leads into.
func (c *Change) BeforeAt(path Path) *Value {
	return c.partAt(path, c.before, "", c.beforeSensitive, c.Before)
}

// AfterAt is [Change.BeforeAt] for the planned value.
func (c *Change) AfterAt(path Path) *Value {
	return c.partAt(path, c.after, c.unknown, c.afterSensitive, c.After)
}

func (c *Change) partAt(path Path, data, unknown, sensitive raw, whole func() *Value) *Value {
	if c.isOutput || len(path) == 0 || !data.isObject() || unknown.coversAll() || sensitive.coversAll() {
		return whole().At(path)
	}
	key := path[0].Key
	member := data.member(key)
	value := parseMarked(member, unknown.member(key), sensitive.member(key))
	if member == "" && value.Kind == Null {
		return nil
	}
	value.Key = key
	return value.At(path[1:])
}

func (r raw) isObject() bool { return len(r) > 0 && r[0] == '{' }

// coversAll reports whether a tree of marks may mark an object as a whole.
func (r raw) coversAll() bool { return !r.isObject() && r.marksAnything() }

// member returns the JSON of an object's member, or nothing.
func (r raw) member(key string) raw {
	if !r.isObject() {
		return ""
	}
	s := scanner{text: string(r)}
	for s.open(); s.more(); {
		if name, value := s.unquoted(), s.skip(); name == key {
			return raw(value)
		}
	}
	return ""
}
