package plan

import (
	"errors"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

// ParseJSON parses text that holds exactly one JSON value.
func ParseJSON(text string) (*Value, error) {
	if !jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)) {
		return nil, errNoJSON
	}
	return parseValid(text)
}

var errNoJSON = errors.New("the text is not one JSON value")

// parseValid fails only with ErrTooDeep.
func parseValid(text string) (*Value, error) {
	p := newParser(text)
	defer p.release()
	value := new(p.value(0, 0))
	if p.isTooDeep {
		return nil, ErrTooDeep
	}
	return value, nil
}

// parseMarked parses a value, and lays the trees of marks over it.
func parseMarked(data, unknown, sensitive raw) *Value {
	return (*Scratch)(nil).parse(data, unknown, sensitive)
}

func (s *Scratch) parse(data, unknown, sensitive raw) *Value {
	p := newParser(string(data))
	defer p.release()
	p.scratch = s
	// A plan leaves unknown members out of the value, so they need room.
	unknowns := strings.Count(string(unknown), "true")
	value := new(p.value(0, min(unknowns, mostReserved)))
	if p.isTooDeep {
		return &Value{Kind: String, Text: Text(string(data)), Sensitive: sensitive.marksAnything()}
	}
	if unknowns > 0 {
		p.scanner = scanner{text: string(unknown)}
		p.markUnknown(value)
	}
	if sensitive != "" && (unknowns > 0 || sensitive.marksAnything()) {
		p.scanner = scanner{text: string(sensitive)}
		p.markSensitive(value)
	}
	return value
}

// mostReserved is more unknown attributes than an object usually has.
const mostReserved = 64

// parser builds values from JSON that has been validated.
type parser struct {
	scanner
	// pending collects the items of the collections that are still open.
	pending   []Value
	scratch   *Scratch
	isTooDeep bool
}

// parsers holds no state, and only spares allocations: a large plan is parsed in
// some 50,000 pieces.
var parsers = sync.Pool{New: func() any { return new(parser) }}

func newParser(text string) *parser {
	p := parsers.Get().(*parser)
	p.scanner, p.isTooDeep = scanner{text: text}, false
	return p
}

func (p *parser) release() {
	p.scratch = nil
	parsers.Put(p)
}

// value parses the next value, with room for so many more items.
func (p *parser) value(depth, room int) Value {
	switch p.peek() {
	case '{', '[':
		return p.collection(depth, room)
	case '"':
		return Value{Kind: String, Text: Text(p.unquoted())}
	case 'n', 0:
		p.word()
		return Value{}
	case 't', 'f':
		return Value{Kind: Bool, Text: Text(p.word())}
	}
	return Value{Kind: Number, Text: Text(p.word())}
}

func (p *parser) collection(depth, room int) (v Value) {
	if depth >= MaxNesting {
		p.isTooDeep, p.at = true, len(p.text)
		return v
	}
	start, isObject := len(p.pending), p.open()
	for p.more() {
		key := ""
		if isObject {
			key = p.unquoted()
		}
		item := p.value(depth+1, 0)
		item.Key = key
		p.pending = append(p.pending, item)
	}
	if items := p.pending[start:]; len(items) > 0 {
		v.Items = p.scratch.hold(items, room)
		p.pending = p.pending[:start]
	}
	if v.Kind = List; isObject {
		v.Kind = Object
		v.sortMembers()
	}
	return v
}
