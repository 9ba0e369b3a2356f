// Package eval owns computing the source's expressions from a plan's
// values, in order to count what an unknown collection will hold. It differs
// from Terraform in one way: functions such as distinct and sort keep unknown
// elements apart, where Terraform gives up on the whole list.
package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Evaluator computes the expressions of one plan. It remembers its answers, so
// it is not safe for concurrent use.
type Evaluator struct {
	plan      *plan.Plan
	functions map[string]function.Function
	named     map[string]Result
	objects   map[string][]object
}

// New returns an evaluator for p, to which any source must already be applied.
func New(p *plan.Plan) *Evaluator { return &Evaluator{plan: p, named: map[string]Result{}} }

// Scope is the place where an expression stands.
type Scope struct {
	evaluator *Evaluator
	module    *plan.Module
	instance  addr.Module
	// key and forEach give count and each their meaning.
	key     addr.Key
	forEach *plan.Expr
}

// At returns the scope of a resource instance's arguments.
func (e *Evaluator) At(address addr.Instance) Scope {
	scope := e.In(address.Module)
	scope.key = address.Key
	if block := e.plan.Block(address); block != nil {
		scope.forEach = block.ForEach
	}
	return scope
}

// In returns the scope of a module instance.
func (e *Evaluator) In(instance addr.Module) Scope {
	return Scope{evaluator: e, module: e.plan.Module(instance), instance: instance}
}

// Expr computes an expression, which may be nil or lack its source.
func (s Scope) Expr(expr *plan.Expr) Result {
	switch {
	case expr != nil && expr.Syntax != nil:
		return s.Syntax(expr.Syntax)
	case expr != nil && expr.Constant != nil:
		return Result{Value: s.evaluator.convert(expr.Constant)}
	}
	return givenUp()
}

// Syntax computes a piece of the source.
func (s Scope) Syntax(syntax hcl.Expression) (result Result) {
	// cty panics on operations that do not fit their types, and a plan's values
	// have lost the types that the source was written for.
	defer func() {
		if recover() != nil {
			result = givenUp()
		}
	}()
	if s.module == nil {
		return givenUp()
	}
	if s.evaluator.functions == nil {
		s.evaluator.functions = functions()
	}
	variables, partial := s.resolve(syntax.Variables())
	value, problems := syntax.Value(&hcl.EvalContext{Variables: variables, Functions: s.evaluator.functions})
	if value == cty.NilVal {
		return givenUp()
	}
	return Result{value, partial || problems.HasErrors()}
}

func (e *Evaluator) convert(v *plan.Value) cty.Value {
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
			elements[i] = e.convert(&v.Items[i])
		}
		return cty.TupleVal(elements)
	case plan.Object:
		members := make(map[string]cty.Value, v.Len())
		for member := range v.All() {
			members[member.Key] = e.convert(member)
		}
		return cty.ObjectVal(members)
	case plan.Unknown:
		// Only a plan with marks tells an unknown scalar from a collection.
		if v.Becomes == plan.Null && e.plan.FormatVersion != "0.1" {
			return cty.UnknownVal(cty.String)
		}
		return cty.DynamicVal
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// Reference computes a reference. It needs no source for a root variable.
func (s Scope) Reference(ref plan.Ref) Result {
	syntax, problems := hclsyntax.ParseExpression([]byte(ref.Text), "", hcl.InitialPos)
	if problems.HasErrors() {
		return givenUp()
	}
	return s.Syntax(syntax)
}
