package plan

import (
	"bytes"
	"errors"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// raw is JSON that has been validated but not parsed. It points into the plan's
// bytes, which are never written to.
type raw []byte

// marksAnything reports whether a tree of marks may hold a true.
func (r raw) marksAnything() bool { return bytes.Contains(r, []byte("true")) }

// ParseJSON parses text that holds exactly one JSON value.
func ParseJSON(text string) (*Value, error) {
	p := newParser([]byte(text))
	defer p.release()
	value, err := p.value(0)
	if err != nil {
		return nil, err
	}
	if strings.TrimSpace(text[p.decoder.InputOffset():]) != "" {
		return nil, errTrailingText
	}
	return &value, nil
}

// parseMarked parses a value, and lays the trees of marks over it.
func parseMarked(data, unknown, sensitive raw) *Value {
	p := newParser(data)
	defer p.release()
	unknowns := bytes.Count(unknown, []byte("true"))
	p.spare = min(unknowns, mostSpare)
	// Decode has validated all three, and only nesting can still be refused.
	value, err := p.value(0)
	if errors.Is(err, ErrTooDeep) {
		return &Value{Kind: String, Text: string(data), Sensitive: sensitive.marksAnything()}
	}
	if unknowns > 0 {
		p.reset(unknown)
		_ = p.markUnknown(&value)
	}
	if sensitive != nil && (unknowns > 0 || sensitive.marksAnything()) {
		p.reset(sensitive)
		_ = p.markSensitive(&value)
	}
	return &value
}

// mostSpare is room for the unknown attributes of any real resource.
const mostSpare = 64

// parser builds values from jsontext's tokens.
type parser struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	// text is the input, so that strings without escapes need no copy.
	text string
	// pending collects the items of the collections that are still open.
	pending []Value
	// spare is the room to leave in the outermost collection, for unknowns.
	spare int
}

// parsers only spares allocations: a large plan is parsed in some 100,000 pieces.
var parsers = sync.Pool{New: func() any { return new(parser) }}

func newParser(data []byte) *parser {
	p := parsers.Get().(*parser)
	p.reset(data)
	return p
}

func (p *parser) release() { parsers.Put(p) }

func (p *parser) reset(data []byte) {
	p.buffer = *bytes.NewBuffer(data)
	p.text = unsafe.String(unsafe.SliceData(data), len(data))
	p.pending, p.spare = p.pending[:0], 0
	p.decoder.Reset(&p.buffer, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (p *parser) value(depth int) (Value, error) {
	if kind := p.decoder.PeekKind(); kind == '{' || kind == '[' {
		return p.collection(kind, depth)
	}
	text, err := p.literal()
	if err != nil {
		return Value{}, err
	}
	switch text[0] {
	case '"':
		return Value{Kind: String, Text: unquote(text)}, nil
	case 'n':
		return Value{}, nil
	case 't', 'f':
		return Value{Kind: Bool, Text: text}, nil
	}
	return Value{Kind: Number, Text: text}, nil
}

func (p *parser) collection(kind jsontext.Kind, depth int) (Value, error) {
	if depth >= MaxNesting {
		return Value{}, ErrTooDeep
	}
	start := len(p.pending)
	err := p.items(func(key string) error {
		item, err := p.value(depth + 1)
		item.Key = key
		p.pending = append(p.pending, item)
		return err
	})
	collection := Value{Kind: List}
	if items := p.pending[start:]; len(items) > 0 {
		room := len(items)
		if depth == 0 {
			room += p.spare
		}
		collection.Items = append(make([]Value, 0, room), items...)
		p.pending = p.pending[:start]
	}
	if kind == '{' {
		collection.Kind = Object
		collection.sortMembers()
	}
	return collection, err
}

// items calls read for each item of the collection that comes next. The key of
// a list's element is empty.
func (p *parser) items(read func(key string) error) error {
	open, err := p.decoder.ReadToken()
	if err != nil {
		return err
	}
	isObject := open.Kind() == '{'
	for {
		if kind := p.decoder.PeekKind(); kind == '}' || kind == ']' || kind == 0 {
			_, err := p.decoder.ReadToken()
			return err
		}
		key := ""
		if isObject {
			if key, err = p.literal(); err != nil {
				return err
			}
			key = unquote(key)
		}
		if err := read(key); err != nil {
			return err
		}
	}
}

// literal returns the next value's JSON text.
func (p *parser) literal() (string, error) {
	value, err := p.decoder.ReadValue()
	if err != nil {
		return "", err
	}
	end := int(p.decoder.InputOffset())
	return p.text[end-len(value) : end], nil
}

func unquote(quoted string) string {
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	// The only error left is invalid UTF-8, which comes back replaced.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return unsafe.String(unsafe.SliceData(text), len(text))
}
