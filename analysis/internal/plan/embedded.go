package plan

import (
	"encoding/base64"
	"strings"
	"unicode"
	"unicode/utf8"
)

// EmbeddedJSON returns the object or list that a string holds as JSON, or nil.
// It is as sensitive as the string.
func (v *Value) EmbeddedJSON() *Value {
	if !v.Is(String) {
		return nil
	}
	text := strings.TrimSpace(string(v.Text))
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
		return nil
	}
	inner, err := ParseJSON(text)
	if err != nil {
		return nil
	}
	inner.Key = v.Key
	if v.Sensitive {
		inner.MarkSensitive()
	}
	return inner
}

// shortestBase64 keeps ordinary words from passing for base64.
const shortestBase64 = 12

// DecodeBase64 returns the readable text that encoded holds, if it holds any.
func DecodeBase64(encoded string) (string, bool) {
	if len(encoded) < shortestBase64 || strings.ContainsAny(encoded[:shortestBase64], "-_:. ") {
		return "", false
	}
	decoded, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || !utf8.Valid(decoded) {
		return "", false
	}
	text := string(decoded)
	isBinary := strings.ContainsFunc(text, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
	return text, !isBinary
}
