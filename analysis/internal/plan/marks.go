package plan

import (
	"slices"
	"strings"
)

// markUnknown lays the after_unknown tree that comes next over value. A plan
// leaves unknown members out of the value, and old plans unknown elements too.
func (p *parser) markUnknown(value *Value) {
	switch kind := p.peek(); {
	case kind == '{' && (value.Kind == Object || value.Kind == Null):
		p.markUnknownMembers(value)
	case kind == '[' && (value.Kind == List || value.Kind == Null):
		p.markUnknownElements(value)
	case kind == 't':
		*value = Value{Kind: Unknown, Key: value.Key}
		fallthrough
	default:
		p.skip()
	}
}

func (p *parser) markUnknownMembers(value *Value) {
	start := len(p.pending)
	for p.open(); p.more(); {
		key := p.unquoted()
		if member := value.Get(key); member != nil {
			p.markUnknown(member)
			continue
		}
		if p.peek() == 't' {
			p.pending = append(p.pending, Value{Kind: Unknown, Key: key})
			p.word()
			continue
		}
		member := &Value{Key: key}
		if p.markUnknown(member); member.Kind != Null {
			p.pending = append(p.pending, *member)
		}
	}
	if len(p.pending) > start {
		value.Kind = Object
		value.addMembers(p.pending[start:])
		p.pending = p.pending[:start]
	}
}

func (p *parser) markUnknownElements(value *Value) {
	var marked []Value
	rest := value.Items
	for p.open(); p.more(); {
		marked = append(marked, Value{})
		element := &marked[len(marked)-1]
		// An unknown element has a null in its place, or in old plans nothing.
		if len(rest) > 0 && (p.peek() != 't' || rest[0].Kind == Null) {
			*element, rest = rest[0], rest[1:]
		}
		p.markUnknown(element)
	}
	if slices.ContainsFunc(marked, func(element Value) bool { return element.HasUnknown() }) {
		value.Kind, value.Items = List, slices.Concat(marked, rest)
	}
}

// markSensitive lays the tree of sensitive marks that comes next over value,
// which may be nil. The tree also betrays which unknowns are collections.
func (p *parser) markSensitive(value *Value) {
	kind := p.peek()
	if kind == 't' {
		value.MarkSensitive()
	}
	if value == nil || kind != '{' && kind != '[' {
		p.skip()
		return
	}
	shape := List
	if kind == '{' {
		shape = Object
	}
	if value.Kind != shape {
		if value.Kind == Unknown {
			value.Becomes = shape
		}
		// Marks that do not fit the value cover all of it, to be safe.
		if strings.Contains(p.skip(), "true") {
			value.MarkSensitive()
		}
		return
	}
	p.open()
	for index := 0; p.more(); index++ {
		switch {
		case shape == Object:
			p.markSensitive(value.Get(p.unquoted()))
		case index < len(value.Items):
			p.markSensitive(&value.Items[index])
		default:
			p.skip()
		}
	}
}
