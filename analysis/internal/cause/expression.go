package cause

import (
	"iter"
	"slices"

	"planreview/analysis/internal/plan"
)

// expressions yields those that set e, from its argument's down to the narrowest
// that the configuration shows. Without a source, a map is one expression.
func (e *edit) expressions() iter.Seq[*plan.Expr] {
	return func(yield func(*plan.Expr) bool) {
		if e.node.Block == nil {
			return
		}
		expr := e.node.Block.Arguments[e.attribute()]
		for i := 1; expr != nil && yield(expr) && i < len(e.path); i++ {
			if e.path[i].IsIndex && len(expr.Items) == 1 {
				expr = expr.Items[0]
			} else {
				expr = expr.Fields[e.path[i].Key]
			}
		}
	}
}

// references returns those of the narrowest expression that sets e, and whether
// it sets nothing else. For an instance, that expression is the count.
func (e *edit) references() (refs []plan.Ref, areOwn bool) {
	if e.form == whole && e.node.Block != nil && e.node.Block.Count != nil {
		return e.node.Block.Count.Refs, true
	}
	depth := 0
	for expr := range e.expressions() {
		refs = expr.Refs
		depth++
	}
	return refs, depth == len(e.path)
}

// siblings returns the known edits of e's attribute, with e itself.
func (e *edit) siblings() []*edit {
	edits := firstOf(e.node.edits, editsTried)
	return slices.DeleteFunc(slices.Clone(edits), func(other *edit) bool {
		return other.form != known || other.attribute() != e.attribute()
	})
}

// isNamedAfterAnother reports whether e is one key of a map, and called like one
// of the map's locals or variables that is not the given one. A map's references
// do not say which key each belongs to, but `retries = local.retries` is the custom.
func (s *Search) isNamedAfterAnother(e *edit, variable string) bool {
	refs, areOwn := e.references()
	return !areOwn && slices.ContainsFunc(refs, func(ref plan.Ref) bool {
		return isNamedValue(ref) && ref.Name == e.key && !s.passesOn(e, ref, variable)
	})
}

// passesOn reports whether a reference in e's block is seen to draw on a root variable.
func (s *Search) passesOn(e *edit, ref plan.Ref, variable string) bool {
	block := e.node.Block
	return slices.Contains(s.plan.Tracer.FollowRef(block.Module, block.ForEach, ref).Variables, variable)
}

func isNamedValue(ref plan.Ref) bool {
	return ref.Kind == plan.VariableRef || ref.Kind == plan.LocalRef
}
