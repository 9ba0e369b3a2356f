package eval

import (
	"errors"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// functions holds those that shape collections and names. None reads a file.
// A call to any other makes the result partial.
func functions() map[string]function.Function {
	return map[string]function.Function{
		"can": tryfunc.CanFunc, "try": tryfunc.TryFunc,

		"chunklist": stdlib.ChunklistFunc, "coalesce": stdlib.CoalesceFunc, "coalescelist": stdlib.CoalesceListFunc,
		"concat": stdlib.ConcatFunc, "contains": stdlib.ContainsFunc, "element": stdlib.ElementFunc,
		"flatten": stdlib.FlattenFunc, "keys": stdlib.KeysFunc, "merge": stdlib.MergeFunc,
		"range": stdlib.RangeFunc, "reverse": stdlib.ReverseListFunc, "setproduct": stdlib.SetProductFunc,
		"slice": stdlib.SliceFunc, "values": stdlib.ValuesFunc, "zipmap": stdlib.ZipmapFunc,

		"format": stdlib.FormatFunc, "formatdate": stdlib.FormatDateFunc, "formatlist": stdlib.FormatListFunc,
		"join": stdlib.JoinFunc, "jsondecode": stdlib.JSONDecodeFunc, "jsonencode": stdlib.JSONEncodeFunc,
		"lower": stdlib.LowerFunc, "max": stdlib.MaxFunc, "min": stdlib.MinFunc, "replace": stdlib.ReplaceFunc,
		"split": stdlib.SplitFunc, "substr": stdlib.SubstrFunc, "timeadd": stdlib.TimeAddFunc,
		"title": stdlib.TitleFunc, "trimprefix": stdlib.TrimPrefixFunc, "trimspace": stdlib.TrimSpaceFunc,
		"trimsuffix": stdlib.TrimSuffixFunc, "upper": stdlib.UpperFunc,

		"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number),
		"tostring": stdlib.MakeToFunc(cty.String),

		"tolist": untyped(asList), "tomap": untyped(first), "sensitive": untyped(first), "nonsensitive": untyped(first),
		"abspath": untyped(cleanPath), "length": untyped(length), "lookup": untyped(lookUpKey),
		"list": untyped(func(args []cty.Value) (cty.Value, error) { return cty.TupleVal(args), nil }),
		"map":  untyped(pairs),

		"compact": untyped(compact), "distinct": untyped(distinct), "sort": untyped(sorted),
		"toset": untyped(union), "setunion": untyped(union),

		"timestamp": untyped(atApply), "uuid": untyped(atApply), "bcrypt": untyped(atApply),
	}
}

var errArguments = errors.New("the arguments do not fit the function")

// untyped makes a function that takes anything, since a plan's lists, sets and
// maps have lost their types.
func untyped(compute func(args []cty.Value) (cty.Value, error)) function.Function {
	return function.New(&function.Spec{
		VarParam: &function.Parameter{Type: cty.DynamicPseudoType, AllowUnknown: true, AllowDynamicType: true, AllowNull: true},
		Type:     function.StaticReturnType(cty.DynamicPseudoType),
		Impl:     func(args []cty.Value, _ cty.Type) (cty.Value, error) { return compute(args) },
	})
}

func atApply([]cty.Value) (cty.Value, error) { return cty.UnknownVal(cty.String), nil }

func first(args []cty.Value) (cty.Value, error) {
	if len(args) != 1 {
		return cty.DynamicVal, errArguments
	}
	return args[0], nil
}

func cleanPath(args []cty.Value) (cty.Value, error) {
	value, err := first(args)
	if text, ok := (Result{Value: value}).Text(); ok {
		return cty.StringVal(path.Clean(string(text))), nil
	}
	return value, err
}

func length(args []cty.Value) (cty.Value, error) {
	value, err := first(args)
	if text, ok := (Result{Value: value}).Text(); ok {
		return stdlib.Strlen(cty.StringVal(string(text)))
	}
	if !isCollection(value) {
		return cty.UnknownVal(cty.Number), err
	}
	return cty.NumberIntVal(int64(value.LengthInt())), nil
}

func lookUpKey(args []cty.Value) (cty.Value, error) {
	if len(args) < 2 {
		return cty.DynamicVal, errArguments
	}
	key, known := Result{Value: args[1]}.Text()
	if !known || !isCollection(args[0]) {
		return cty.DynamicVal, nil
	}
	if value, ok := member(args[0], string(key)); ok {
		return value, nil
	}
	return first(args[2:])
}

// pairs is the map function of Terraform 0.12 to 0.14.
func pairs(args []cty.Value) (cty.Value, error) {
	members := map[string]cty.Value{}
	for pair := range slices.Chunk(args, 2) {
		key, known := Result{Value: pair[0]}.Text()
		if !known || len(pair) < 2 {
			return cty.DynamicVal, nil
		}
		members[string(key)] = pair[1]
	}
	return cty.ObjectVal(members), nil
}

// reshape passes the elements of all arguments through change.
func reshape(args []cty.Value, change func([]cty.Value) []cty.Value) (cty.Value, error) {
	var elements []cty.Value
	for _, arg := range args {
		if !isCollection(arg) {
			return cty.DynamicVal, nil
		}
		elements = append(elements, arg.AsValueSlice()...)
	}
	return cty.TupleVal(change(elements)), nil
}

func asList(args []cty.Value) (cty.Value, error) { return reshape(args, slices.Clip) }

func compact(args []cty.Value) (cty.Value, error) {
	return reshape(args, func(elements []cty.Value) []cty.Value {
		return slices.DeleteFunc(elements, func(v cty.Value) bool { return v.IsNull() || v.RawEquals(cty.StringVal("")) })
	})
}

func distinct(args []cty.Value) (cty.Value, error) { return reshape(args, Distinct) }

// Distinct drops the known elements that repeat. It takes unknown ones to differ.
func Distinct(elements []cty.Value) []cty.Value {
	var kept []cty.Value
	seen := map[string]bool{}
	for _, element := range elements {
		if element.IsWhollyKnown() {
			spelling := element.GoString()
			if seen[spelling] {
				continue
			}
			seen[spelling] = true
		}
		kept = append(kept, element)
	}
	return kept
}

func sorted(args []cty.Value) (cty.Value, error) {
	list, err := asList(args)
	if names, mismatch := convert.Convert(list, cty.List(cty.String)); mismatch == nil && list.IsWhollyKnown() {
		return stdlib.Sort(names)
	}
	return list, err
}

// union gives a real set where it can, since a set's keys are its values.
func union(args []cty.Value) (cty.Value, error) {
	list, err := distinct(args)
	if set, mismatch := convert.Convert(list, cty.Set(cty.DynamicPseudoType)); mismatch == nil && list.IsWhollyKnown() {
		return set, nil
	}
	return list, err
}
