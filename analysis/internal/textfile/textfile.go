// Package textfile owns turning a file's bytes into text.
package textfile

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, or what a byte-order mark names. If the result is no text, the
// error, which completes "FILE …", names the line. The result is returned even then.
func Decode(data []byte) (text []byte, err error) {
	// The library would copy a plan of any size, although nearly all are UTF-8 as they are.
	if utf8.Valid(data) {
		return bytes.TrimPrefix(data, []byte("\uFEFF")), nil
	}
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
		return nil, fmt.Errorf("cannot be decoded: %w", err)
	}
	if !utf8.Valid(text) {
		valid := bytes.IndexRune(text, utf8.RuneError)
		return text, fmt.Errorf("has bytes in line %d that are no text in its encoding: save it as UTF-8", 1+bytes.Count(text[:valid], []byte("\n")))
	}
	return text, nil
}
