package plan

import (
	"bytes"
	"errors"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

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
	value := recycled.Get().(*Value)
	p.outermost = value.Items[:0]
	// Decode has validated all three, and only nesting can still be refused.
	var err error
	if *value, err = p.value(0); errors.Is(err, ErrTooDeep) {
		return &Value{Kind: String, Text: Text(string(data)), Sensitive: sensitive.marksAnything()}
	}
	hasUnknowns := unknown.marksAnything()
	if hasUnknowns {
		p.reset(unknown)
		_ = p.markUnknown(value)
	}
	if sensitive != nil && (hasUnknowns || sensitive.marksAnything()) {
		p.reset(sensitive)
		_ = p.markSensitive(value)
	}
	return value
}

// Recycle hands back values from [Change.Before] and [Change.After], so that
// their memory serves the next ones. It is never required. Nothing that points
// into them may be used afterwards, except their strings.
func Recycle(values ...*Value) {
	for _, value := range values {
		if cap(value.Items) > 0 {
			recycled.Put(value)
		}
	}
}

// parser builds values from jsontext's tokens.
type parser struct {
	decoder jsontext.Decoder
	buffer  bytes.Buffer
	// text is the input, so that strings without escapes need no copy.
	text string
	// pending collects the items of the collections that are still open.
	pending []Value
	// outermost is memory for the items of the outermost collection.
	outermost []Value
}

// These pools hold no state, and only spare allocations: a large plan is parsed
// in some 100,000 pieces.
var (
	parsers  = sync.Pool{New: func() any { return new(parser) }}
	recycled = sync.Pool{New: func() any { return new(Value) }}
)

func newParser(data []byte) *parser {
	p := parsers.Get().(*parser)
	p.reset(data)
	return p
}

func (p *parser) release() { parsers.Put(p) }

func (p *parser) reset(data []byte) {
	p.buffer = *bytes.NewBuffer(data)
	p.text = raw(data).text()
	p.pending, p.outermost = p.pending[:0], nil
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
		return Value{Kind: String, Text: Text(unquote(text))}, nil
	case 'n':
		return Value{}, nil
	case 't', 'f':
		return Value{Kind: Bool, Text: Text(text)}, nil
	}
	return Value{Kind: Number, Text: Text(text)}, nil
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
		if depth == 0 {
			collection.Items = p.outermost
		}
		collection.Items = append(collection.Items, items...)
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
	return raw(text).text()
}
