package secret

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"planreview/analysis/internal/plan"
)

// NotYetKnown stands in for an unknown value.
const NotYetKnown = "(known after apply)"

// shownLength is about as much of a value as a sentence can carry.
const shownLength = 60

// Show writes a value on one short line of HCL, masked, for use in a sentence.
// An ellipsis stands for what does not fit.
func (m *Masker) Show(v *plan.Value) string {
	var line strings.Builder
	m.show(&line, m.Marked(v))
	return line.String()
}

// Key writes a member's name as HCL does, masked.
func (m *Masker) Key(key string) string {
	if key = m.Text(plan.Text(key)); plan.IsIdentifier(key) {
		return key
	}
	return strconv.Quote(key)
}

func (m *Masker) show(line *strings.Builder, v *plan.Value) {
	switch {
	case v.Is(plan.Null):
		line.WriteString("null")
	case v.Kind == plan.Unknown:
		line.WriteString(NotYetKnown)
	case v.Sensitive || m.IsWhole(v.Text):
		line.WriteString(Cover)
	case v.Kind == plan.String:
		line.WriteString(strconv.Quote(shorten(m.Text(v.Text))))
	case v.Kind == plan.List:
		m.showItems(line, v, "[", "]")
	case v.Kind == plan.Object:
		m.showItems(line, v, "{", "}")
	default:
		line.WriteString(m.Text(v.Text))
	}
}

func (m *Masker) showItems(line *strings.Builder, v *plan.Value, opening, closing string) {
	line.WriteString(opening)
	for i := range v.Items {
		if i > 0 {
			line.WriteString(", ")
		}
		if line.Len() > shownLength {
			line.WriteString("… " + strconv.Itoa(v.Len()-i) + " more")
			break
		}
		if v.Kind == plan.Object {
			line.WriteString(m.Key(v.Items[i].Key) + " = ")
		}
		m.show(line, &v.Items[i])
	}
	line.WriteString(closing)
}

func shorten(text string) string {
	if len(text) <= shownLength {
		return text
	}
	end := shownLength
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}
