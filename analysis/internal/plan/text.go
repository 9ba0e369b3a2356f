package plan

import (
	"fmt"
	"io"
	"strings"
)

// Text is text as the plan or its source has it, which may be a secret or hold
// one. It can be compared and taken apart, but no field of the report takes it:
// the masker turns it into a string.
type Text string

// Format keeps fmt from printing the text, whatever the verb.
func (Text) Format(state fmt.State, _ rune) { _, _ = io.WriteString(state, "(not masked)") }

// Contains reports whether part stands anywhere in the text.
func (t Text) Contains(part Text) bool { return strings.Contains(string(t), string(part)) }

// HasPrefix reports whether the text starts with prefix.
func (t Text) HasPrefix(prefix Text) bool { return strings.HasPrefix(string(t), string(prefix)) }

// HasSuffix reports whether the text ends with suffix.
func (t Text) HasSuffix(suffix Text) bool { return strings.HasSuffix(string(t), string(suffix)) }

// Trimmed returns the text without the white space around it.
func (t Text) Trimmed() Text { return Text(strings.TrimSpace(string(t))) }

// Lower returns the text in lower case.
func (t Text) Lower() Text { return Text(strings.ToLower(string(t))) }

// Cut returns the text before and after the first separator, as strings.Cut does.
func (t Text) Cut(separator Text) (before, after Text, found bool) {
	a, b, found := strings.Cut(string(t), string(separator))
	return Text(a), Text(b), found
}

// Split returns the pieces of the text between the separators.
func (t Text) Split(separator Text) []Text {
	pieces := make([]Text, 0, strings.Count(string(t), string(separator))+1)
	for piece := range strings.SplitSeq(string(t), string(separator)) {
		pieces = append(pieces, Text(piece))
	}
	return pieces
}

// JoinTexts puts texts together, with the separator between them.
func JoinTexts(texts []Text, separator Text) Text {
	if len(texts) == 1 {
		return texts[0]
	}
	var joined strings.Builder
	for i, text := range texts {
		if i > 0 {
			joined.WriteString(string(separator))
		}
		joined.WriteString(string(text))
	}
	return Text(joined.String())
}
