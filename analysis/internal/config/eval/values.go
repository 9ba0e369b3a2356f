package eval

import (
	"strconv"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/gocty"

	"planreview/analysis/internal/plan"
)

type mark string

// sensitive marks a value that Terraform would not print. cty hands it on to all
// that is computed from the value.
const sensitive mark = "sensitive"

func (e *Evaluator) fromPlan(v *plan.Value) cty.Value {
	if v != nil && v.Sensitive {
		return e.unmarkedFromPlan(v).Mark(sensitive)
	}
	return e.unmarkedFromPlan(v)
}

func (e *Evaluator) unmarkedFromPlan(v *plan.Value) cty.Value {
	if v == nil {
		return cty.NullVal(cty.DynamicPseudoType)
	}
	switch v.Kind {
	case plan.Bool:
		return cty.BoolVal(v.IsTrue())
	case plan.Number:
		if number, err := cty.ParseNumberVal(string(v.Text)); err == nil {
			return number
		}
		return cty.DynamicVal
	case plan.String:
		return cty.StringVal(string(v.Text))
	case plan.List:
		elements := make([]cty.Value, v.Len())
		for i := range elements {
			elements[i] = e.fromPlan(&v.Items[i])
		}
		return cty.TupleVal(elements)
	case plan.Object:
		members := make(map[string]cty.Value, v.Len())
		for member := range v.All() {
			members[member.Key] = e.fromPlan(member)
		}
		return cty.ObjectVal(members)
	case plan.Unknown:
		// Only a plan with marks tells an unknown scalar from a collection.
		if e.estimates && v.Becomes == plan.Null && e.plan.FormatVersion != "0.1" {
			return cty.UnknownVal(cty.String)
		}
		return cty.DynamicVal
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// maxExponent, a power of two, keeps a number short enough to spell out.
const maxExponent = 4096

func toPlan(value cty.Value, isSensitive bool) plan.Value {
	v := plan.Value{Kind: plan.Unknown, Sensitive: isSensitive || value.HasMark(sensitive)}
	value, _ = value.Unmark()
	switch {
	case !value.IsKnown():
	case value.IsNull():
		v.Kind = plan.Null
	case value.Type() == cty.String:
		v.Kind, v.Text = plan.String, plan.Text(value.AsString())
	case value.Type() == cty.Bool:
		v.Kind, v.Text = plan.Bool, plan.Text(strconv.FormatBool(value.True()))
	case value.Type() == cty.Number:
		number := value.AsBigFloat()
		if exponent := number.MantExp(nil); !number.IsInf() && max(exponent, -exponent) <= maxExponent {
			v.Kind, v.Text = plan.Number, plan.NumberText(number)
		}
	case hasNames(value):
		v.Kind = plan.Object
		for key, member := range value.Elements() {
			v.Items = append(v.Items, toPlan(member, v.Sensitive))
			v.Items[len(v.Items)-1].Key = key.AsString()
		}
	case isCollection(value) && value.Length().IsKnown():
		v.Kind = plan.List
		for _, element := range value.Elements() {
			v.Items = append(v.Items, toPlan(element, v.Sensitive))
		}
	}
	return v
}

func isCollection(v cty.Value) bool {
	v, _ = v.Unmark()
	return v.IsKnown() && !v.IsNull() && v.CanIterateElements()
}

// hasNames reports whether a value is a map or an object.
func hasNames(v cty.Value) bool { return v.Type().IsMapType() || v.Type().IsObjectType() }

func textOf(v cty.Value) (string, bool) {
	v, _ = v.Unmark()
	if !v.IsKnown() || v.IsNull() || v.Type() != cty.String {
		return "", false
	}
	return v.AsString(), true
}

// wholeNumber reads an unmarked number, or a string that spells one.
func wholeNumber(v cty.Value) (n int, ok bool) {
	v, err := convert.Convert(v, cty.Number)
	ok = err == nil && v.IsKnown() && gocty.FromCtyValue(v, &n) == nil
	return n, ok
}
