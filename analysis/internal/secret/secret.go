// Package secret owns knowing a plan's secrets, and covering them in any text.
//
// A secret is covered in two ways. By place: [Masker.Values] marks the values
// that are covered whole. By content: a secret that is long enough to be told
// from ordinary text is found wherever it turns up, in any common encoding,
// and a token is also known by its shape.
package secret

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// Cover stands in for a secret.
const Cover = "(sensitive)"

// Masker knows the secrets of one plan, and finds those of the plans that it was
// collected with. It is safe for concurrent use.
type Masker struct {
	plan   *plan.Plan
	policy Policy
	index  index
	// suspects holds the entries whose values need more than the plan's marks.
	suspects map[*plan.Change]bool
	// marked holds the live resources that have marks, by address.
	marked map[string]*plan.Change
	// covered holds the plan's variables, defaults, constants and earlier reads,
	// and the values inside them, that are secret although they lack the mark.
	covered map[*plan.Value]bool
	// coveredPaths leads to the computed values that are covered whole.
	coveredPaths map[*plan.Change][]plan.Path
	// hasSettings is set where a variable or the configuration holds a secret.
	hasSettings bool
	// code holds the secrets of the new code and of the old, either of which may be nil.
	code [2]*codeSecrets
}

// Range is the bytes of a text from Start up to End.
type Range struct{ Start, End int }

// Any reports whether the plan may have a secret at all.
func (m *Masker) Any() bool { return m.hasSettings || m.index.sums != nil || len(m.suspects) > 0 }

// Values parses an entry's real values, with Sensitive also set on what must be
// covered whole although the plan does not mark it: the other side of a marked
// value, a provider's mirror of one, and an attribute with a well-known name.
func (m *Masker) Values(c *plan.Change) (before, after *plan.Value) { return m.ValuesIn(nil, c) }

// ValuesIn is [Masker.Values] in a scratch.
func (m *Masker) ValuesIn(scratch *plan.Scratch, c *plan.Change) (before, after *plan.Value) {
	if m.AddsMarks(c) {
		return m.markedValues(scratch, c)
	}
	return scratch.Values(c)
}

// AddsMarks reports whether [Masker.Values] may mark more than the plan does.
func (m *Masker) AddsMarks(c *plan.Change) bool { return m.suspects[c] }

// Find returns the parts of text that hold a secret, in order and apart.
func (m *Masker) Find(text plan.Text) []Range {
	found := m.index.find(string(text), layer{})
	if tokens := m.policy.Tokens(string(text)); tokens != nil {
		return merge(append(found, tokens...))
	}
	return found
}

// IsWhole reports whether all of text is a secret. An encoded script that only
// holds one is not: decoded, the rest of it can be shown.
func (m *Masker) IsWhole(text plan.Text) bool {
	return isAll(m.Find(text), string(text)) && !m.onlyHolds(string(text))
}

// onlyHolds reports whether text is no secret itself, but encodes one among other things.
func (m *Masker) onlyHolds(text string) bool {
	content, ok := m.index.allowance.Decode(text)
	return ok && !isAll(m.index.findPlain(text), text) && m.Find(plan.Text(content)) != nil && !m.IsWhole(plan.Text(strings.TrimSpace(content)))
}

func isAll(found []Range, text string) bool {
	return len(found) == 1 && found[0] == Range{0, len(text)}
}

// Text covers every known secret inside text, and only those parts.
func (m *Masker) Text(text plan.Text) string { return cover(string(text), m.Find(text)) }

// Holds reports whether a value is sensitive or has a secret anywhere in it,
// its keys included.
func (m *Masker) Holds(v *plan.Value) bool {
	return v.Any(func(item *plan.Value) bool {
		return item.Sensitive || m.covered[item] || m.Find(item.Text) != nil || item != v && m.Find(plan.Text(item.Key)) != nil
	})
}

// Path writes a path with the secrets in its keys covered. The attribute is the
// provider's own word, and stays.
func (m *Masker) Path(path plan.Path) string {
	if len(path) > 1 {
		path = slices.Clone(path)
		for i := range path[1:] {
			path[i+1].Key = m.Text(plan.Text(path[i+1].Key))
		}
	}
	return path.String()
}

func cover(text string, ranges []Range) string {
	if len(ranges) == 0 {
		return text
	}
	var covered strings.Builder
	done := 0
	for _, r := range ranges {
		covered.WriteString(text[done:r.Start])
		covered.WriteString(Cover)
		done = r.End
	}
	covered.WriteString(text[done:])
	return covered.String()
}

// merge sorts ranges, and joins those that overlap or touch.
func merge(ranges []Range) []Range {
	slices.SortFunc(ranges, func(a, b Range) int { return a.Start - b.Start })
	var merged []Range
	for _, r := range ranges {
		merged = extend(merged, r)
	}
	return merged
}

// extend adds r, which starts at most a little before the last of ranges.
func extend(ranges []Range, r Range) []Range {
	for last := len(ranges) - 1; last >= 0 && r.Start <= ranges[last].End; last-- {
		r, ranges = Range{min(r.Start, ranges[last].Start), max(r.End, ranges[last].End)}, ranges[:last]
	}
	return append(ranges, r)
}
