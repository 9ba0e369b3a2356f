package trace

import (
	"planreview/analysis/internal/plan"
)

// Scope is the place where an expression stands.
type Scope struct {
	Module *plan.Module
	// ForEach is what each.value stands for there, or nil.
	ForEach *plan.Expr
}

// ScopeOf returns the scope of a block's arguments.
func ScopeOf(block *plan.Block) Scope { return Scope{block.Module, block.ForEach} }

// Definition takes one step: from a local, a module's variable or each.value to
// the expression behind it, and the scope of that. The expression is nil where
// the plan lacks it, or the call leaves the variable out. For any other reference,
// isName is false.
func (s Scope) Definition(ref plan.Ref) (definition *plan.Expr, at Scope, isName bool) {
	switch call := s.Module.Call; {
	case ref.Kind == plan.LocalRef:
		return s.Module.Locals[ref.Name], Scope{Module: s.Module}, true
	case ref.Kind == plan.EachRef && ref.Name == "value":
		return s.ForEach, Scope{Module: s.Module}, true
	case ref.Kind == plan.VariableRef && call != nil:
		return call.Arguments[ref.Name], Scope{call.Parent, call.ForEach}, true
	}
	return nil, s, false
}
