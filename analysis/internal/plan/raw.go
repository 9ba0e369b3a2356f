package plan

import (
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis/internal/addr"
)

// raw is JSON that has been validated but not parsed. It is empty where a key is absent.
type raw string

// keepRaw returns the option that decodes raw values and lists of dependencies, concurrently.
// A plan spells most objects three times, and its marks thousands of times. What is kept
// is a fraction of the input, which can then be freed.
func keepRaw() json.Options {
	return json.WithUnmarshalers(json.JoinUnmarshalers(
		keepOnce(func(text string) (raw, error) { return raw(text), nil }),
		keepOnce(func(text string) (blocks dependencies, err error) {
			err = json.Unmarshal([]byte(text), &blocks, jsontext.AllowInvalidUTF8(true))
			return blocks, err
		}),
	))
}

// dependencies is shared by the objects that have the same.
type dependencies []addr.Block

// keepOnce decodes each distinct spelling of a T once.
func keepOnce[T any](decode func(text string) (T, error)) *json.Unmarshalers {
	var lock sync.Mutex
	kept := map[string]T{}
	return json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, into *T) error {
		value, err := decoder.ReadValue()
		if err != nil {
			return err
		}
		lock.Lock()
		defer lock.Unlock()
		known, isKnown := kept[string(value)]
		if !isKnown {
			text := string(value)
			if known, err = decode(text); err != nil {
				return &json.SemanticError{JSONPointer: decoder.StackPointer()}
			}
			kept[text] = known
		}
		*into = known
		return nil
	})
}

// marksAnything reports whether a tree of marks may hold a true.
func (r raw) marksAnything() bool { return strings.Contains(string(r), "true") }

// Spelling returns the entry's old and new value as JSON, without parsing or
// copying, for a quick look at whether parsing is worth it.
func (c *Change) Spelling() (before, after string) { return string(c.before), string(c.after) }

// Spelling returns the object's attributes as JSON, without parsing or copying.
func (s *Stored) Spelling() string { return string(s.values) }
