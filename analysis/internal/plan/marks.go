package plan

import "slices"

// markUnknown lays the after_unknown tree that comes next over value. A plan
// leaves unknown members out of the value, and old plans unknown elements too.
func (p *parser) markUnknown(value *Value) error {
	switch p.decoder.PeekKind() {
	case 't':
		*value = Value{Kind: Unknown, Key: value.Key}
	case '{':
		return p.markUnknownMembers(value)
	case '[':
		return p.markUnknownElements(value)
	}
	return p.decoder.SkipValue()
}

func (p *parser) markUnknownMembers(value *Value) error {
	if value.Kind != Object && value.Kind != Null {
		return p.decoder.SkipValue()
	}
	start := len(p.pending)
	err := p.items(func(key string) error {
		if member := value.Get(key); member != nil {
			return p.markUnknown(member)
		}
		if p.decoder.PeekKind() == 't' {
			p.pending = append(p.pending, Value{Kind: Unknown, Key: key})
			return p.decoder.SkipValue()
		}
		member := &Value{Key: key}
		err := p.markUnknown(member)
		if member.Kind != Null {
			p.pending = append(p.pending, *member)
		}
		return err
	})
	if len(p.pending) > start {
		value.Kind = Object
		value.addMembers(p.pending[start:])
		p.pending = p.pending[:start]
	}
	return err
}

func (p *parser) markUnknownElements(value *Value) error {
	if value.Kind != List && value.Kind != Null {
		return p.decoder.SkipValue()
	}
	var marked []Value
	rest := value.Items
	err := p.items(func(string) error {
		marked = append(marked, Value{})
		element := &marked[len(marked)-1]
		// An unknown element has a null in its place, or in old plans nothing.
		if len(rest) > 0 && (p.decoder.PeekKind() != 't' || rest[0].Kind == Null) {
			*element, rest = rest[0], rest[1:]
		}
		return p.markUnknown(element)
	})
	if slices.ContainsFunc(marked, func(element Value) bool { return element.HasUnknown() }) {
		value.Kind, value.Items = List, slices.Concat(marked, rest)
	}
	return err
}

// markSensitive lays the tree of sensitive marks that comes next over value,
// which may be nil. The tree also betrays which unknowns are collections.
func (p *parser) markSensitive(value *Value) error {
	kind := p.decoder.PeekKind()
	if kind == 't' {
		value.MarkSensitive()
	}
	if value == nil || kind != '{' && kind != '[' {
		return p.decoder.SkipValue()
	}
	shape := List
	if kind == '{' {
		shape = Object
	}
	if value.Kind != shape {
		marks, err := p.literal()
		if value.Kind == Unknown {
			value.Becomes = shape
		}
		// Marks that do not fit the value cover all of it, to be safe.
		if raw(marks).marksAnything() {
			value.MarkSensitive()
		}
		return err
	}
	index := -1
	return p.items(func(key string) error {
		if shape == Object {
			return p.markSensitive(value.Get(key))
		}
		if index++; index < len(value.Items) {
			return p.markSensitive(&value.Items[index])
		}
		return p.decoder.SkipValue()
	})
}
