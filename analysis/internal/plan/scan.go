package plan

import (
	"unsafe"

	"github.com/go-json-experiment/json/jsontext"
)

// scanner steps through JSON that the library has already validated. It checks nothing
// again, which makes it three times as fast. The strings that it returns point into the text.
type scanner struct {
	text string
	at   int
}

// peek returns the first byte of the next token, or 0 at the end.
func (s *scanner) peek() byte {
	for ; s.at < len(s.text); s.at++ {
		if b := s.text[s.at]; b > ' ' && b != ',' && b != ':' {
			return b
		}
	}
	return 0
}

// open enters the collection that peek has found, and reports whether it is an object.
func (s *scanner) open() bool {
	s.at++
	return s.text[s.at-1] == '{'
}

// more reports whether the open collection has another item, and leaves it if not.
func (s *scanner) more() bool {
	switch s.peek() {
	case '}', ']':
		s.at++
		return false
	case 0:
		return false
	}
	return true
}

// word returns the number, null, true or false that peek has found.
func (s *scanner) word() string {
	start, end := s.at, s.at
	for end < len(s.text) && s.text[end] > ' ' && s.text[end] != ',' && s.text[end] != '}' && s.text[end] != ']' {
		end++
	}
	s.at = end
	return s.text[start:end]
}

// quoted returns the string that peek has found, as it is written.
func (s *scanner) quoted() (quoted string, hasEscapes bool) {
	text, start, end := s.text, s.at, s.at+1
	for ; text[end] != '"'; end++ {
		if text[end] == '\\' {
			end, hasEscapes = end+1, true
		}
	}
	s.at = end + 1
	return text[start:s.at], hasEscapes
}

// unquoted returns the content of the string that peek has found.
func (s *scanner) unquoted() string {
	quoted, hasEscapes := s.quoted()
	if !hasEscapes {
		return quoted[1 : len(quoted)-1]
	}
	// The only error left is invalid UTF-8, which comes back replaced.
	text, _ := jsontext.AppendUnquote(make([]byte, 0, len(quoted)), quoted)
	return frozen(text)
}

// skip passes over the next value, and returns its JSON.
func (s *scanner) skip() string {
	s.peek()
	start := s.at
	for depth := 0; ; {
		switch s.peek() {
		case '{', '[':
			s.at, depth = s.at+1, depth+1
		case '}', ']':
			s.at, depth = s.at+1, depth-1
		case '"':
			s.quoted()
		case 0:
			depth = 0
		default:
			s.word()
		}
		if depth <= 0 {
			return s.text[start:s.at]
		}
	}
}

// frozen returns the bytes as a string without a copy. Nothing may write to them afterwards.
func frozen(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }
