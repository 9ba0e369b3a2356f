package delta

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// searchBudget bounds the expressions that are read for one unknown value.
const searchBudget = 200

// inputSearch follows an expression through variables and locals, to see
// whether an unknown can flow into it. The plan's tracer would know more, but
// cannot be shared between goroutines.
type inputSearch struct {
	variables map[string]*plan.Value
	budget    int

	reachesObject, mayReachObject, reachesNull, isOpaque bool
}

// scope is where an expression stands.
type scope struct {
	module  *plan.Module
	forEach *plan.Expr
	// isPartial means that only a part of the expression's value is used, and the
	// plan does not tell which of its references that part is made of.
	isPartial bool
}

func (s *inputSearch) origin() report.Origin {
	switch {
	case s.reachesObject:
		return report.Upstream
	case s.reachesNull && !s.isOpaque && !s.mayReachObject:
		return report.Provider
	}
	return report.Undetermined
}

func (s *inputSearch) follow(at scope, expr *plan.Expr) {
	s.budget--
	switch {
	case expr == nil || s.budget < 0 || expr.Constant == nil && len(expr.Refs) == 0:
		s.isOpaque = true
		return
	case expr.Constant != nil:
		s.reach(expr.Constant)
	}
	for _, ref := range expr.Refs {
		if !s.reachesObject {
			s.followRef(at, ref)
		}
	}
}

func (s *inputSearch) followRef(at scope, ref plan.Ref) {
	module, isPartial := at.module, at.isPartial || len(ref.Path) > 0
	switch ref.Kind {
	case plan.ResourceRef, plan.ModuleRef:
		s.mayReachObject, s.reachesObject = true, !at.isPartial
	case plan.LocalRef:
		s.follow(scope{module, nil, isPartial}, module.Locals[ref.Name])
	case plan.EachRef:
		if ref.Name == "value" {
			s.follow(scope{module, nil, isPartial}, at.forEach)
		}
	case plan.VariableRef:
		if call := module.Call; call == nil {
			s.reach(s.variables[ref.Name].At(ref.Path))
		} else if argument := call.Arguments[ref.Name]; argument != nil {
			s.follow(scope{call.Parent, call.ForEach, isPartial}, argument)
		} else if variable := module.Variables[ref.Name]; variable != nil {
			s.reach(variable.Default.At(ref.Path))
		}
	case plan.CountRef, plan.OtherRef:
	}
}

// reach notes a known input. An empty list counts as null: providers take it
// for "not set".
func (s *inputSearch) reach(v *plan.Value) {
	s.reachesNull = s.reachesNull || v.Is(plan.Null) || v.Is(plan.List) && v.Len() == 0
}
