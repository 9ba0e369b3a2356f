package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planreview/analysis/internal/plan"
)

// Result is what an expression comes to. Parts of it may be unknown.
type Result struct {
	value  cty.Value
	gaveUp bool
}

func givenUp() Result { return Result{cty.DynamicVal, true} }

// Known reports whether all of the result is known.
func (r Result) Known() bool { return r.value.IsWhollyKnown() }

// GaveUp reports whether something could not be computed, so that an unknown part
// of the result may well be known to Terraform. Otherwise it is known after apply.
func (r Result) GaveUp() bool { return r.gaveUp && !r.Known() }

// Value returns the result as a plan would hold it, before any provider has
// converted it. It is real, and what is computed from a sensitive value is marked.
func (r Result) Value() *plan.Value { return new(toPlan(r.value, false)) }

// At returns a part of the result, which is unknown where there is no such part.
func (r Result) At(path plan.Path) Result {
	for _, step := range path {
		part, problems := hcl.Index(r.value, cty.StringVal(step.Key), nil)
		if problems.HasErrors() {
			return givenUp()
		}
		r.value = part
	}
	return r
}

// Len counts a collection's elements, if their number is known.
func (r Result) Len() (n int, known bool) {
	collection, _ := r.value.Unmark()
	if !isCollection(collection) || collection.Type().IsSetType() && !collection.Length().IsKnown() {
		return 0, false
	}
	return collection.LengthInt(), true
}

// Distinct lists a collection's elements without the known ones that repeat. It
// takes unknown ones to differ.
func (r Result) Distinct() Result {
	collection, marks := r.value.UnmarkDeep()
	return Result{reshape([]cty.Value{collection}, withoutRepeats).WithMarks(marks), r.gaveUp}
}

// Text returns a known string.
func (r Result) Text() (plan.Text, bool) {
	text, known := textOf(r.value)
	return plan.Text(text), known
}

// Texts returns the elements of a collection of known strings, and otherwise nil.
func (r Result) Texts() (texts []plan.Text) {
	for element := range r.Value().All() {
		if element.Kind != plan.String {
			return nil
		}
		texts = append(texts, element.Text)
	}
	return texts
}
