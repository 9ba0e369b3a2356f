// Package textfile owns turning a file's bytes into text.
package textfile

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads UTF-8, or what a byte-order mark names. Bytes that are not valid there
// leave the text usable, and the error, which completes "FILE …", names their line.
func Decode(data []byte) (text []byte, err error) {
	// No mark starts with an ASCII byte, so a plain file is not copied.
	if text = data; len(data) > 0 && data[0] >= utf8.RuneSelf {
		if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return nil, fmt.Errorf("cannot be decoded: %w", err)
		}
	}
	// The decoder of UTF-16 has already put the replacement character in place of such bytes.
	if !IsUTF16(data) && utf8.Valid(text) {
		return text, nil
	}
	if at := bytes.IndexRune(text, utf8.RuneError); at >= 0 {
		return text, fmt.Errorf("has bytes in line %d that are no text in its encoding: save it as UTF-8", 1+bytes.Count(text[:at], []byte("\n")))
	}
	return text, nil
}

// IsUTF16 reports whether the data starts with a mark of that encoding.
func IsUTF16(data []byte) bool {
	return bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF"))
}
