package eval

import (
	"github.com/zclconf/go-cty/cty"

	"planreview/analysis/internal/plan"
)

// Result is what an expression comes to. Its value is real, secrets included.
type Result struct {
	Value cty.Value
	// Partial is set where something could not be computed, so that an unknown
	// in Value may well be known to Terraform.
	Partial bool
}

func givenUp() Result { return Result{cty.DynamicVal, true} }

// Elements returns a collection's elements, if their number is known.
func (r Result) Elements() ([]cty.Value, bool) {
	if !isCollection(r.Value) {
		return nil, false
	}
	return r.Value.AsValueSlice(), true
}

// Text returns a known string.
func (r Result) Text() (plan.Text, bool) {
	if !r.Value.IsKnown() || r.Value.IsNull() || r.Value.Type() != cty.String {
		return "", false
	}
	return plan.Text(r.Value.AsString()), true
}

// Texts returns a list of known strings, or nil for anything else.
func (r Result) Texts() (texts []plan.Text) {
	elements, _ := r.Elements()
	for _, element := range elements {
		text, known := Result{Value: element}.Text()
		if !known {
			return nil
		}
		texts = append(texts, text)
	}
	return texts
}

func isCollection(v cty.Value) bool { return v.IsKnown() && !v.IsNull() && v.CanIterateElements() }
