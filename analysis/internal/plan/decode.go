package plan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxNesting is how deep a value or the configuration may nest.
const MaxNesting = 2000

// ErrTooDeep means that the configuration nests deeper than MaxNesting.
var ErrTooDeep = fmt.Errorf("nested more than %d levels deep", MaxNesting)

// NotAPlanError is returned for well-formed JSON that is not a plan.
type NotAPlanError struct {
	// Keys holds the top-level keys, which tell what it is instead.
	Keys []string
}

func (e *NotAPlanError) Error() string { return "this JSON is not a plan" }

// NewerFormatError is returned for a plan in a later major format.
type NewerFormatError struct{ Version string }

func (e *NewerFormatError) Error() string { return "plan format " + e.Version + " is not supported" }

// Decode reads the JSON value at the start of data as a plan, in one pass.
// Where the JSON is well-formed, length tells where it ends, even if it is not a plan.
func Decode(data []byte) (plan *Plan, length int, err error) {
	r := newReader(data)
	r.startAhead()
	err = r.read()
	if r.finishAhead(); r.hasJumped && (err != nil || r.misfit != nil) {
		// Only a reader that started at the top can say where the fault is.
		r = newReader(data)
		err = r.read()
	}
	if err != nil {
		return nil, 0, err
	}
	doc, keys, length := &r.document, r.keys, r.offset()
	major, _, _ := strings.Cut(doc.formatVersion, ".")
	switch {
	case major != "" && major != "0" && major != "1" && !slices.Contains(keys, "values"):
		return nil, length, &NewerFormatError{doc.formatVersion}
	case !isPlan(keys):
		return nil, length, &NotAPlanError{keys}
	case r.misfit != nil:
		return nil, length, r.misfit
	}
	plan, err = doc.plan()
	return plan, length, err
}

func isPlan(keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		return key == "planned_values" || key == "resource_changes" || key == "output_changes" ||
			key == "resource_drift" || key == "errored" && slices.Contains(keys, "format_version")
	})
}

// reader reads a document's top-level keys.
type reader struct {
	document
	data    []byte
	decoder *jsontext.Decoder
	options json.Options
	// base is where in data the decoder's input starts.
	base int
	keys []string
	// misfit tells of a section of the wrong shape. Reading goes on after one:
	// the keys may yet show that this is no plan at all.
	misfit error

	ahead     map[string]*section
	hasJumped bool
}

func newReader(data []byte) *reader {
	return &reader{data: data, decoder: newDecoder(bytes.NewBuffer(data)), options: keepRaw()}
}

func newDecoder(input io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(input, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (r *reader) offset() int { return r.base + int(r.decoder.InputOffset()) }

func (r *reader) read() error {
	if r.decoder.PeekKind() != '{' {
		_, err := r.decoder.ReadValue()
		return err
	}
	_, err := r.decoder.ReadToken()
	seen := map[string]bool{}
	for err == nil && r.decoder.PeekKind() != '}' {
		var token jsontext.Token
		if token, err = r.decoder.ReadToken(); err != nil {
			break
		}
		key := token.String()
		if seen[key] {
			r.misfit = fmt.Errorf("the key %q stands twice", key)
		}
		seen[key], r.keys = true, append(r.keys, key)
		err = r.readSection(key)
	}
	if err == nil {
		_, err = r.decoder.ReadToken()
	}
	return err
}

func (r *reader) readSection(key string) error {
	if r.jumpOver(key) {
		return nil
	}
	err := r.decodeSection(key, r.decoder, r.options)
	if wrongShape, ok := errors.AsType[*json.SemanticError](err); ok {
		// The library's own message quotes the value, which may be a secret.
		r.misfit = fmt.Errorf("%s is not shaped as in a plan", wrongShape.JSONPointer)
		return skipToNextKey(r.decoder)
	}
	return err
}

// skipToNextKey abandons the top-level value that is being read.
func skipToNextKey(decoder *jsontext.Decoder) error {
	for {
		if _, tokens := decoder.StackIndex(1); decoder.StackDepth() == 1 && tokens%2 == 0 {
			return nil
		}
		if _, err := decoder.ReadToken(); err != nil {
			return err
		}
	}
}
