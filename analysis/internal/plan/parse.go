package plan

import (
	"bytes"
	"io"
	"slices"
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
	value := new(Value)
	err := withParser([]byte(text), func(p *parser) error {
		if err := p.value(value, 0); err != nil {
			return err
		}
		if strings.TrimSpace(text[p.decoder.InputOffset():]) != "" {
			return errTrailingText
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return value, nil
}

// parseMarked parses a value, and lays the trees of marks over it.
func parseMarked(data, unknown, sensitive raw) *Value {
	value := new(Value)
	// Decode has validated all three, and only nesting can still be refused.
	if err := withParser(data, func(p *parser) error { return p.value(value, 0) }); err != nil && len(data) > 0 {
		*value = Value{Kind: String, Text: string(data), Sensitive: sensitive.marksAnything()}
		return value
	}
	hasUnknowns := unknown.marksAnything()
	if hasUnknowns {
		_ = withParser(unknown, func(p *parser) error { return p.markUnknown(value) })
	}
	if sensitive != nil && (hasUnknowns || sensitive.marksAnything()) {
		_ = withParser(sensitive, func(p *parser) error { return p.markSensitive(value) })
	}
	return value
}

// parser builds values from jsontext's tokens.
type parser struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	// text is the input, so that strings without escapes need no copy.
	text string
	// pending collects the items of the collections that are still open.
	pending []Value
}

// parsers only spares allocations: a large plan is parsed in some 100,000 pieces.
var parsers = sync.Pool{New: func() any { return new(parser) }}

func withParser(data []byte, use func(*parser) error) error {
	if len(data) == 0 {
		return io.ErrUnexpectedEOF
	}
	p := parsers.Get().(*parser)
	defer parsers.Put(p)
	p.buffer = *bytes.NewBuffer(data)
	p.text = unsafe.String(&data[0], len(data))
	p.pending = p.pending[:0]
	p.decoder.Reset(&p.buffer, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return use(p)
}

func (p *parser) value(into *Value, depth int) (err error) {
	switch kind := p.decoder.PeekKind(); kind {
	case '{', '[':
		return p.collection(into, kind, depth)
	case '"':
		into.Kind = String
		into.Text, err = p.string()
	case 'n':
		_, err = p.literal()
	case 't', 'f':
		into.Kind = Bool
		into.Text, err = p.literal()
	default:
		into.Kind = Number
		into.Text, err = p.literal()
	}
	return err
}

func (p *parser) collection(into *Value, kind jsontext.Kind, depth int) error {
	if depth >= MaxNesting {
		return ErrTooDeep
	}
	into.Kind = List
	if kind == '{' {
		into.Kind = Object
	}
	start := len(p.pending)
	err := p.items(func(key string) error {
		item := Value{Key: key}
		err := p.value(&item, depth+1)
		p.pending = append(p.pending, item)
		return err
	})
	if len(p.pending) > start {
		into.Items = slices.Clone(p.pending[start:])
		p.pending = p.pending[:start]
	}
	if into.Kind == Object {
		into.sortMembers()
	}
	return err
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
			if key, err = p.string(); err != nil {
				return err
			}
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

func (p *parser) string() (string, error) {
	quoted, err := p.literal()
	if err != nil {
		return "", err
	}
	if strings.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1], nil
	}
	// The only error left is invalid UTF-8, which comes back replaced.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return string(text), nil
}
