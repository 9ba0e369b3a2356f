package eval

import (
	"maps"
	"slices"
)

// FunctionNames lists the functions that an evaluator computes. A call of any
// other, such as a provider's or one that asks about the machine, is unknown.
func FunctionNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(forms())), maps.Keys(new(Evaluator).allFunctions()))
	slices.Sort(names)
	return slices.Compact(names)
}
