package load

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/plan"
)

// sameValue ignores line endings, and the last digits of a computed number.
func sameValue(a, b *plan.Value) bool {
	return a.Kind == b.Kind && canonical(a) == canonical(b) &&
		slices.EqualFunc(a.Items, b.Items, func(x, y plan.Value) bool { return x.Key == y.Key && sameValue(&x, &y) })
}

func canonical(v *plan.Value) string {
	if v.Kind == plan.Number {
		return converted(v)
	}
	return unixLines(string(v.Text))
}

// converted is a scalar's text, whichever type it has been converted to.
func converted(v *plan.Value) string {
	if number, err := strconv.ParseFloat(string(v.Text), 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return unixLines(string(v.Text))
}

// sameScalars compares values of which one has been converted to a type.
func sameScalars(a, b *plan.Value) bool { return maps.Equal(scalarsOf(a), scalarsOf(b)) }

func scalarsOf(v *plan.Value) map[string]bool {
	scalars := map[string]bool{}
	for item := range v.Scalars() {
		scalars[converted(item)] = true
	}
	return scalars
}

// sameDefault cannot judge an object type, which adds and drops attributes, nor
// a boolean, which can be written as "1".
func sameDefault(planned *plan.Value, variable *block) bool {
	if _, hasDefault := variable.attributes["default"]; !hasDefault {
		return planned.Is(plan.Null)
	}
	written := variable.literal("default")
	constraint := scope{}.attribute(variable.body, "type")
	isObject := constraint != nil && strings.Contains(string(constraint.Span.Text), "object")
	isConverted := planned.Any(func(v *plan.Value) bool { return v.Is(plan.Bool) }) && written.Any(func(v *plan.Value) bool { return v.Text == "0" || v.Text == "1" })
	return written == nil || isObject || isConverted || sameScalars(planned, written)
}

func sameProvider(plannedKey string, resource *block) bool {
	written := scope{}.attribute(resource.body, "provider")
	if written == nil {
		return !strings.Contains(plannedKey, ".")
	}
	// Terraform 0.11 quoted the name, and OpenTofu can follow it with a key.
	name, _, _ := strings.Cut(strings.Trim(string(written.Span.Text), `"`), "[")
	return name == plannedKey
}

// sameOrder reports whether two lists name the same things in the same order.
func sameOrder(a, b []plan.Ref) bool {
	same := func(x, y plan.Ref) bool { return subject(x) == subject(y) }
	// In the JSON, module.a after module.a[0].out passes for one of its prefixes.
	sameCall := func(x, y plan.Ref) bool { return x.Kind == plan.ModuleRef && same(x, y) }
	return slices.EqualFunc(slices.CompactFunc(slices.Clone(a), sameCall), slices.CompactFunc(slices.Clone(b), sameCall), same)
}

// subject is what every version records of a reference: self.id is once just self.
func subject(ref plan.Ref) string {
	root, _, _ := strings.Cut(ref.Text, ".")
	if root == "self" {
		return root
	}
	return root + "." + ref.Name
}

func sameRefs(a, b []plan.Ref) bool { return covers(a, b) && covers(b, a) }

// covers reports whether each of others is one of refs, or the start of one.
func covers(refs, others []plan.Ref) bool {
	starts := map[string]bool{}
	for _, ref := range refs {
		for _, start := range startsOf(ref) {
			starts[start] = true
		}
	}
	return !slices.ContainsFunc(others, func(ref plan.Ref) bool {
		return slices.ContainsFunc(startsOf(ref), func(start string) bool { return !starts[start] })
	})
}

// stepsCompared is enough to tell references apart, however long they are.
const stepsCompared = 8

// startsOf drops "$" and "%" from keys, and the "..." for a key that is neither
// text nor number: versions differ in these.
func startsOf(ref plan.Ref) []string {
	steps := ref.Path[:min(len(ref.Path), stepsCompared)]
	if ref.Key != "" {
		steps = slices.Concat(plan.Path{{Key: ref.Key.Text()}}, steps)
	}
	starts := []string{subject(ref)}
	for _, step := range steps {
		key := strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(step.Key, "..."), "$", ""), "%", "")
		starts = append(starts, starts[len(starts)-1]+"\x00"+key)
	}
	return starts
}
