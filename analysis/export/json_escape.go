package export

import (
	"bufio"
	"bytes"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"planreview/analysis/report"
)

// invisiblesEscaper spells out, as \uXXXX, the control and direction characters
// that JSON allows raw, so that printing an export cannot drive a terminal or a
// CI system. A decoder gives back the same strings.
// Encoders write whole tokens, so no
// character is split between two writes.
type invisiblesEscaper struct{ out *bufio.Writer }

func (e invisiblesEscaper) Write(encoded []byte) (int, error) {
	const del = 0x7f
	written := 0
	for at := 0; at < len(encoded); at++ {
		if encoded[at] < del && encoded[at] != '#' {
			continue
		}
		r, size := utf8.DecodeRune(encoded[at:])
		startsCommand := bytes.HasPrefix(encoded[at:], []byte("##[")) || bytes.HasPrefix(encoded[at:], []byte("##vso["))
		if startsCommand || report.Printable(string(r)) != string(r) {
			_, _ = e.out.Write(encoded[written:at])
			for _, unit := range utf16.AppendRune(nil, r) {
				_, _ = fmt.Fprintf(e.out, `\u%04x`, unit)
			}
			written = at + size
		}
		at += size - 1
	}
	_, err := e.out.Write(encoded[written:])
	return len(encoded), err
}
