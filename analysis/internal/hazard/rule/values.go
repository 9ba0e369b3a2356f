package rule

import (
	"strconv"
	"strings"

	"planreview/analysis/internal/plan"
)

// Attribute returns the top-level attribute of a dotted path.
func Attribute(path string) string {
	if end := strings.IndexAny(path, ".["); end >= 0 {
		return path[:end]
	}
	return path
}

// Elements returns a list's elements, a lone value by itself, and nothing for
// null or "". Schemas often accept one value or several.
func Elements(v *plan.Value) []*plan.Value {
	if v.Is(plan.Null) || v.Is(plan.String) && v.Text == "" {
		return nil
	}
	if !v.Is(plan.List) {
		return []*plan.Value{v}
	}
	elements := make([]*plan.Value, v.Len())
	for i := range elements {
		elements[i] = &v.Items[i]
	}
	return elements
}

// Differ reports whether two values differ by more than null against empty.
func Differ(a, b *plan.Value) bool {
	switch {
	case a.IsZero() && b.IsZero():
		return false
	case a.Is(plan.Object) && b.Is(plan.Object):
		for x, y := range plan.Members(a, b) {
			if Differ(x, y) {
				return true
			}
		}
		return false
	case a.Is(plan.List) && b.Is(plan.List) && a.Len() == b.Len():
		for i := range a.Items {
			if Differ(&a.Items[i], &b.Items[i]) {
				return true
			}
		}
		return false
	}
	return !a.Equal(b)
}

// Number reads a known number, which some providers write as a string.
func Number(v *plan.Value) (float64, bool) {
	number, err := strconv.ParseFloat(string(v.Scalar()), 64)
	return number, err == nil
}

// Below reports whether both values are known numbers, and a is the smaller.
func Below(a, b *plan.Value) bool {
	x, aKnown := Number(a)
	y, bKnown := Number(b)
	return aKnown && bKnown && x < y
}
