package plan

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Printed is what is known of a plan that was read from its text. Such a plan
// has no configuration, no variables and no state.
type Printed struct {
	// Tool is "Terraform" or "OpenTofu".
	Tool string
	// ListsObjects is set where the text has the lines of the refresh. The objects that
	// do not change are then among the entries, with nothing but their ids.
	ListsObjects bool
	// GivesReasons is set for a version that says why it destroys an object.
	GivesReasons bool
	// Flaws holds a sentence for each sign that the text was cut or edited. They
	// name addresses and lines, never a value.
	Flaws []string
	// Unread holds each run of lines inside the plan that is part of no change.
	Unread []Unread
}

// Unread is a run of lines that are not understood.
type Unread struct {
	First, Last int
	// Text is the first line up to its value, and is not masked.
	Text Text
}

// UnparsedSuffix ends the key of a member that holds lines which cannot be parsed.
const UnparsedSuffix = ", not parsed)"

// HiddenKey names the member that stands for the unchanged members which a text
// leaves out of an object. Its value counts them.
const HiddenKey = "(hidden)"

// HiddenElements returns the element that stands for a run of unchanged ones,
// given a count such as "3 unchanged elements".
func HiddenElements(count string) Value {
	return Value{Kind: String, Text: Text("(" + count + hiddenSuffix)}
}

const hiddenSuffix = " not in the text)"

// IsHidden reports whether the value stands for what a text leaves out.
func (v *Value) IsHidden() bool {
	return v.Is(String) && (v.Key == HiddenKey || v.Text.HasSuffix(hiddenSuffix))
}

// HoldsHidden is [Value.IsHidden], and also knows a JSON document with such a part.
func (v *Value) HoldsHidden() bool {
	text := string(v.Scalar())
	return v.IsHidden() || strings.Contains(text, `"`+HiddenKey+`"`) || strings.Contains(text, hiddenSuffix)
}

// Hides reports whether the object may have a value at a dotted path although
// [Value.Lookup] finds none, because the text leaves it out.
func (v *Value) Hides(path string) bool {
	for name := range strings.SplitSeq(path, ".") {
		if v.Is(List) && v.Len() > 0 {
			v = &v.Items[0]
		}
		if v.Get(name) == nil {
			return v.IsHidden() || v.Get(HiddenKey) != nil
		}
		v = v.Get(name)
	}
	return false
}

// NewPrinted returns a plan without entries, for a reader of text to fill in.
// It must call [Plan.SortEntries] at the end.
func NewPrinted() *Plan {
	p := &Plan{Printed: &Printed{Tool: "Terraform"}, Variables: map[string]*Value{}, StateOutputs: map[string]*Value{}}
	p.readConfiguration(nil)
	return p
}

// SortEntries puts the entries in the order of their addresses.
func (p *Plan) SortEntries() {
	for _, entries := range [][]*Change{p.Resources, p.Drift, p.Outputs} {
		slices.SortStableFunc(entries, byAddress)
	}
}

// SetPrinted gives an entry the values that a text shows. They are kept as JSON,
// like those of any other plan.
func (c *Change) SetPrinted(before, after *Value) {
	c.IsPrinted, c.isOutput = true, strings.HasPrefix(c.Address.Text, "output.")
	c.before = raw(before.AppendJSON(make([]byte, 0, usualSize)))
	if before.HasSensitive() {
		c.beforeSensitive = raw(before.appendMarks(nil, isSensitive))
	}
	c.setAfter(after)
}

// usualSize is room for most objects. Growing each from nothing would take longer than writing it.
const usualSize = 1 << 10

func isSensitive(v *Value) bool { return v.Sensitive }

func (c *Change) setAfter(after *Value) {
	room := make([]byte, 0, usualSize)
	c.after, c.unknown, c.afterSensitive = raw(after.AppendJSON(room)), "", ""
	if after.HasUnknown() {
		c.unknown = raw(after.appendMarks(room, func(v *Value) bool { return v.Kind == Unknown }))
	}
	if after.Any(func(v *Value) bool { return v.Sensitive || v.Becomes != Null }) {
		c.afterSensitive = raw(after.appendMarks(room, isSensitive))
	}
}

// AppendJSON appends the real value as JSON, with null for what is unknown.
func (v *Value) AppendJSON(out []byte) []byte {
	switch v.Kind {
	case List, Object:
		return v.appendItems(out, (*Value).AppendJSON)
	case String:
		return appendString(out, string(v.Text))
	case Bool, Number:
		return append(out, v.Text...)
	default:
		return append(out, "null"...)
	}
}

// appendMarks appends a tree of marks in the shape of the value.
func (v *Value) appendMarks(out []byte, isMarked func(*Value) bool) []byte {
	switch {
	case isMarked(v):
		return append(out, "true"...)
	case v.Becomes != Null:
		return (&Value{Kind: v.Becomes}).AppendJSON(out)
	case v.Kind == List || v.Kind == Object:
		return v.appendItems(out, func(item *Value, out []byte) []byte { return item.appendMarks(out, isMarked) })
	}
	return append(out, "false"...)
}

func (v *Value) appendItems(out []byte, appendItem func(*Value, []byte) []byte) []byte {
	brackets := "[]"
	if v.Kind == Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i := range v.Items {
		if i > 0 {
			out = append(out, ',')
		}
		if v.Kind == Object {
			out = append(appendString(out, v.Items[i].Key), ':')
		}
		out = appendItem(&v.Items[i], out)
	}
	return append(out, brackets[1])
}

func appendString(out []byte, text string) []byte {
	// The only error is invalid UTF-8, which comes back replaced.
	out, _ = jsontext.AppendQuote(out, text)
	return out
}
