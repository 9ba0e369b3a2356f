package load

import (
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"planreview/analysis/internal/plan"
)

// Scalar returns the value of a literal, or of arithmetic on numbers, or nil.
// Nothing else is evaluated: a few lines of loops can run for hours.
func Scalar(syntax hclsyntax.Expression) *plan.Value {
	if !isLiteral(syntax, false) {
		return nil
	}
	value, diagnostics := syntax.Value(nil)
	switch {
	case diagnostics.HasErrors() || !value.IsKnown():
		return nil
	case value.IsNull():
		return &plan.Value{}
	case value.Type() == cty.String:
		return &plan.Value{Kind: plan.String, Text: plan.Text(value.AsString())}
	case value.Type() == cty.Bool:
		return &plan.Value{Kind: plan.Bool, Text: plan.Text(strconv.FormatBool(value.True()))}
	case value.Type() == cty.Number && !value.AsBigFloat().IsInf():
		return &plan.Value{Kind: plan.Number, Text: plan.NumberText(value.AsBigFloat())}
	}
	return nil
}

func isLiteral(syntax hclsyntax.Expression, isOperand bool) bool {
	switch node := unwrap(syntax).(type) {
	case *hclsyntax.LiteralValueExpr:
		return !isOperand || node.Val.Type() == cty.Number && isModest(node.Val)
	case *hclsyntax.UnaryOpExpr:
		return isLiteral(node.Val, true)
	case *hclsyntax.BinaryOpExpr:
		return isLiteral(node.LHS, true) && isLiteral(node.RHS, true)
	case *hclsyntax.TemplateExpr:
		for _, part := range node.Parts {
			if !isLiteral(part, false) {
				return false
			}
		}
		return !isOperand
	}
	return false
}

// isModest keeps a product of thousands of factors short enough to spell out.
func isModest(number cty.Value) bool {
	exponent := number.AsBigFloat().MantExp(nil)
	return -64 < exponent && exponent < 64
}

func listConstant(items []*plan.Expr) *plan.Value {
	list := &plan.Value{Kind: plan.List}
	for _, item := range items {
		if item.Constant == nil {
			return nil
		}
		list.Items = append(list.Items, *item.Constant)
	}
	return list
}

func objectConstant(fields map[string]*plan.Expr) *plan.Value {
	object := &plan.Value{Kind: plan.Object}
	for name, field := range sorted(fields) {
		if field.Constant == nil {
			return nil
		}
		member := *field.Constant
		member.Key = name
		object.Items = append(object.Items, member)
	}
	return object
}

// callsFunction reports whether syntax has a call in it, which keeps Terraform
// from recording a constant.
func callsFunction(syntax hclsyntax.Expression) bool {
	found := false
	_ = hclsyntax.VisitAll(syntax, func(node hclsyntax.Node) hcl.Diagnostics {
		_, isCall := node.(*hclsyntax.FunctionCallExpr)
		found = found || isCall
		return nil
	})
	return found
}
