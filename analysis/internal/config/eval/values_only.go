package eval

import (
	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"planreview/analysis/internal/plan"
)

// Value converts a plan's value for an expression that stands outside the
// configuration. It drops the sensitive marks, so the result must not be printed.
func Value(v *plan.Value) cty.Value {
	value, _ := new(Evaluator).fromPlan(v).UnmarkDeep()
	return value
}

// ConditionFunctions returns the functions for such an expression. None reads a
// file, or makes a value much larger than its arguments.
func ConditionFunctions() map[string]function.Function {
	all := new(Evaluator).allFunctions()
	chosen := map[string]function.Function{
		"try": tryfunc.TryFunc, "can": tryfunc.CanFunc, "length": stdlib.LengthFunc, "jsondecode": stdlib.JSONDecodeFunc,
	}
	for _, name := range []string{
		"alltrue", "anytrue", "coalesce", "concat", "contains", "endswith", "flatten", "keys", "lower", "max", "min",
		"regex", "regexall", "split", "startswith", "strcontains", "tonumber", "tostring", "upper", "values",
	} {
		chosen[name] = all[name]
	}
	return chosen
}
