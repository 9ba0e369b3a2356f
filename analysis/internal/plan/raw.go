package plan

import (
	"bytes"
	"hash/maphash"
	"sync"
	"unsafe"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// raw is JSON that has been validated but not parsed. It is never written to,
// so strings may point into it.
type raw []byte

// keepRaw returns the option that decodes raw values, concurrently. Each distinct
// one is copied once: a plan spells most objects three times, and its marks thousands
// of times. What is kept is a fraction of the input, which can then be freed.
func keepRaw() json.Options {
	var lock sync.Mutex
	kept, seed := map[uint64]raw{}, maphash.MakeSeed()
	return json.WithUnmarshalers(json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, r *raw) error {
		value, err := decoder.ReadValue()
		sum := maphash.Bytes(seed, value)
		lock.Lock()
		*r = kept[sum]
		lock.Unlock()
		if !bytes.Equal(*r, value) {
			*r = raw(bytes.Clone(value))
			lock.Lock()
			kept[sum] = *r
			lock.Unlock()
		}
		return err
	}))
}

func (r raw) text() string { return unsafe.String(unsafe.SliceData(r), len(r)) }

// marksAnything reports whether a tree of marks may hold a true.
func (r raw) marksAnything() bool { return bytes.Contains(r, []byte("true")) }

// Spelling returns the entry's old and new value as JSON, without parsing or
// copying, for a quick look at whether parsing is worth it.
func (c *Change) Spelling() (before, after string) { return c.before.text(), c.after.text() }

// Spelling returns the object's attributes as JSON, without parsing or copying.
func (s *Stored) Spelling() string { return s.values.text() }
