package eval

import (
	"errors"
	"maps"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

func (e *Evaluator) allFunctions() map[string]function.Function {
	all := map[string]function.Function{
		"abs": stdlib.AbsoluteFunc, "ceil": stdlib.CeilFunc, "floor": stdlib.FloorFunc, "log": stdlib.LogFunc,
		"max": stdlib.MaxFunc, "min": stdlib.MinFunc, "parseint": stdlib.ParseIntFunc, "pow": stdlib.PowFunc,
		"signum": stdlib.SignumFunc,

		"tobool": stdlib.MakeToFunc(cty.Bool), "tonumber": stdlib.MakeToFunc(cty.Number), "tostring": stdlib.MakeToFunc(cty.String),
		"tolist": keepingMarks(cty.List(cty.DynamicPseudoType)), "tomap": keepingMarks(cty.Map(cty.DynamicPseudoType)),
		"toset": stdlib.MakeToFunc(cty.Set(cty.DynamicPseudoType)),

		"sensitive":    onMarks(func(v cty.Value) cty.Value { return v.Mark(sensitive) }),
		"nonsensitive": onMarks(func(v cty.Value) cty.Value { v, _ = v.Unmark(); return v }),
		"issensitive":  onMarks(e.isSensitive), "ephemeralasnull": onMarks(e.ephemeralAsNull),

		"length": expanded(length), "lookup": expanded(picker(lookUp)), "element": expanded(picker(element)),

		"timestamp": atApply(), "uuid": atApply(), "bcrypt": atApply(),
	}
	for _, more := range []map[string]function.Function{
		e.collectionFunctions(), stringFunctions(), e.encodingFunctions(), networkFunctions(), e.fileFunctions(),
		e.tfvarsFunctions(), assumeFunctions(),
	} {
		maps.Copy(all, more)
	}
	if e.estimates {
		loosen(all)
	}
	return all
}

var errArguments = errors.New("the arguments do not fit the function")

// typed makes a function of known, unmarked arguments of the given types, whose
// elements may be unknown. Its result is sensitive if any of them is.
func typed(compute func(args []cty.Value) (cty.Value, error), types ...cty.Type) function.Function {
	return function.New(specOf(compute, types))
}

func specOf(compute func(args []cty.Value) (cty.Value, error), types []cty.Type) *function.Spec {
	spec := &function.Spec{
		Type: function.StaticReturnType(cty.DynamicPseudoType),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) { return compute(args) },
	}
	for _, kind := range types {
		spec.Params = append(spec.Params, function.Parameter{Type: kind})
	}
	return spec
}

// whole makes compute wait until the elements of its arguments are known too.
func whole(compute func(args []cty.Value) (cty.Value, error)) func(args []cty.Value) (cty.Value, error) {
	return func(args []cty.Value) (cty.Value, error) {
		if !cty.TupleVal(args).IsWhollyKnown() {
			return cty.DynamicVal, nil
		}
		return compute(args)
	}
}

// untyped makes a function of any unmarked arguments, even null and unknown ones.
func untyped(compute func(args []cty.Value) (cty.Value, error)) function.Function {
	spec := specOf(compute, nil)
	spec.VarParam = &function.Parameter{Type: cty.DynamicPseudoType, AllowUnknown: true, AllowDynamicType: true, AllowNull: true}
	return function.New(spec)
}

// marked is [untyped] for a function that hands on the marks of its arguments itself.
func marked(compute func(args []cty.Value) (cty.Value, error)) function.Function {
	spec := specOf(compute, nil)
	spec.VarParam = new(anyMarked())
	return function.New(spec)
}

func anyMarked() function.Parameter {
	return function.Parameter{Type: cty.DynamicPseudoType, AllowUnknown: true, AllowDynamicType: true, AllowNull: true, AllowMarked: true}
}

func onMarks(change func(cty.Value) cty.Value) function.Function {
	spec := specOf(func(args []cty.Value) (cty.Value, error) { return change(args[0]), nil }, nil)
	spec.Params = []function.Parameter{anyMarked()}
	return function.New(spec)
}

// keepingMarks makes a conversion after which one sensitive element does not make the others so.
func keepingMarks(wanted cty.Type) function.Function {
	spec := specOf(func(args []cty.Value) (cty.Value, error) { return convert.Convert(args[0], wanted) }, nil)
	spec.Params = []function.Parameter{anyMarked()}
	return function.New(spec)
}

// isSensitive gives up on a marked collection, since some functions here mark the
// whole where Terraform marks one element.
func (e *Evaluator) isSensitive(v cty.Value) cty.Value {
	switch {
	case v.IsMarked() && (!v.IsKnown() || isCollection(v)):
		return e.giveUp()
	case !v.IsKnown():
		return cty.UnknownVal(cty.Bool)
	}
	return cty.BoolVal(v.IsMarked())
}

// ephemeralAsNull leaves each marked part open, since one mark stands for both sensitive and ephemeral.
func (e *Evaluator) ephemeralAsNull(v cty.Value) cty.Value {
	opened, _ := cty.Transform(v, func(_ cty.Path, part cty.Value) (cty.Value, error) {
		if !part.IsMarked() {
			return part, nil
		}
		e.giveUp()
		return cty.UnknownVal(part.Type()).Mark(sensitive), nil
	})
	return opened
}

// atApply makes a function that gives another string each time.
func atApply() function.Function {
	return untyped(func([]cty.Value) (cty.Value, error) { return cty.UnknownVal(cty.String), nil })
}
