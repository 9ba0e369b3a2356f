package plan

import (
	"strconv"
	"strings"

	"planreview/analysis/internal/addr"

	"github.com/go-json-experiment/json/jsontext"
)

// Path leads from an object to a value inside it.
type Path []Step

// Step is a member's name, or an element's index in decimal.
type Step struct {
	Key     string
	IsIndex bool
}

// Attr is the step to a member.
func Attr(name string) Step { return Step{Key: name} }

// Index is the step to an element.
func Index(i int) Step { return Step{Key: strconv.Itoa(i), IsIndex: true} }

// UnmarshalJSONFrom reads a step as plans write it: a string or a number.
func (s *Step) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if kind := decoder.PeekKind(); kind == '{' || kind == '[' {
		return decoder.SkipValue()
	}
	token, err := decoder.ReadToken()
	*s = Step{Key: token.String(), IsIndex: token.Kind() == '0'}
	return err
}

// Attribute returns the top-level attribute, or "" for the empty path.
func (p Path) Attribute() string {
	if len(p) == 0 {
		return ""
	}
	return p[0].Key
}

// Overlaps reports whether one path leads into the other.
func (p Path) Overlaps(other Path) bool {
	for i := range min(len(p), len(other)) {
		if p[i].Key != other[i].Key {
			return false
		}
	}
	return true
}

// String writes the path as in HCL: ingress[0].ports, or tags["a/b"].
func (p Path) String() string {
	if len(p) == 1 && !p[0].IsIndex {
		return p[0].Key
	}
	var text strings.Builder
	for i, step := range p {
		switch {
		case step.IsIndex:
			text.WriteString("[" + step.Key + "]")
		case i == 0:
			text.WriteString(step.Key)
		case IsIdentifier(step.Key):
			text.WriteString("." + step.Key)
		default:
			text.WriteString("[" + strconv.Quote(step.Key) + "]")
		}
	}
	return text.String()
}

// IsIdentifier reports whether HCL takes name without quotes.
func IsIdentifier(name string) bool {
	for i := range len(name) {
		b := name[i]
		letter := b == '_' || 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z'
		if !letter && (i == 0 || b != '-' && (b < '0' || b > '9')) {
			return false
		}
	}
	return name != ""
}

// parsePath reads a traversal such as `a.b["c"][0]`.
func parsePath(text string) Path {
	var path Path
	for text != "" {
		if key, rest := addr.CutKey(text); key != "" {
			path, text = append(path, Step{Key: key.Text(), IsIndex: key.IsIndex()}), rest
			continue
		}
		var name string
		if name, text = cutName(text); name != "" {
			path = append(path, Attr(name))
		}
	}
	return path
}
