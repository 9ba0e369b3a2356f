package plan

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"strings"
	"unicode/utf8"
)

const (
	// gzipMagic is how gzip's first three bytes read in base64.
	gzipMagic = "H4sI"
	// greatestExpansion keeps a small string from filling the memory.
	greatestExpansion = 200
)

// DecodeBase64Gzip returns the text that Terraform's base64gzip packed into
// encoded, if it did.
func DecodeBase64Gzip(encoded string) (string, bool) {
	if !strings.HasPrefix(encoded, gzipMagic) {
		return "", false
	}
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return "", false
	}
	limit := len(encoded) * greatestExpansion
	text, err := io.ReadAll(io.LimitReader(reader, int64(limit)))
	return string(text), err == nil && len(text) < limit && utf8.Valid(text)
}
