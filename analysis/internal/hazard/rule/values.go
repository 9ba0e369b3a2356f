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
