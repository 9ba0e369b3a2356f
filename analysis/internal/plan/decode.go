package plan

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// MaxNesting is how deep a value or the configuration may nest.
const MaxNesting = 2000

var (
	// ErrTooDeep means that the configuration nests deeper than MaxNesting.
	ErrTooDeep      = fmt.Errorf("nested more than %d levels deep", MaxNesting)
	errTrailingText = errors.New("text after the JSON value")
)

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
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var doc document
	keys, misfit, err := doc.decode(decoder)
	if err != nil {
		return nil, 0, err
	}
	length = int(decoder.InputOffset())
	major, _, _ := strings.Cut(doc.formatVersion, ".")
	switch {
	case major != "" && major != "0" && major != "1" && !slices.Contains(keys, "values"):
		return nil, length, &NewerFormatError{doc.formatVersion}
	case !isPlan(keys):
		return nil, length, &NotAPlanError{keys}
	case misfit != nil:
		return nil, length, misfit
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

// decode fills in the document. A section of the wrong shape is a misfit, and
// reading goes on: the keys may yet show that this is no plan at all.
func (d *document) decode(decoder *jsontext.Decoder) (keys []string, misfit, err error) {
	if decoder.PeekKind() != '{' {
		_, err := decoder.ReadValue()
		return nil, nil, err
	}
	if _, err := decoder.ReadToken(); err != nil {
		return nil, nil, err
	}
	options := keepRaw()
	seen := map[string]bool{}
	for decoder.PeekKind() != '}' {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil, nil, err
		}
		key := token.String()
		if seen[key] {
			misfit = fmt.Errorf("the key %q stands twice", key)
		}
		seen[key] = true
		keys = append(keys, key)
		err = d.decodeSection(key, decoder, options)
		if wrongShape, ok := errors.AsType[*json.SemanticError](err); ok {
			// The library's own message quotes the value, which may be a secret.
			misfit = fmt.Errorf("%s is not shaped as in a plan", wrongShape.JSONPointer)
			err = skipToNextKey(decoder)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	_, err = decoder.ReadToken()
	return keys, misfit, err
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
