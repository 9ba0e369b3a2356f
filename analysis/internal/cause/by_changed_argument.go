package cause

import (
	"slices"

	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byChangedArgument unites all that draws on a module argument with a single
// value, once one edit shows that the value is new. The others may look quite
// different: a size picks an instance type here, and a count there.
func (s *Search) byChangedArgument() {
	edits := slices.Collect(s.rooted(report.CauseEdit, report.CauseAdded, report.CauseRemoved))
	changed := map[trace.Input]*edit{}
	type place struct {
		node      *node
		attribute string
		input     trace.Input
	}
	shown := map[place]bool{}
	for _, e := range edits {
		for _, input := range s.sourcesOf(e).Inputs {
			if s.showsChanged(e, input) {
				changed[input], shown[place{e.node, e.attribute(), input}] = e, true
			}
		}
	}
	for _, e := range edits {
		for _, input := range s.sourcesOf(e).Inputs {
			// A map's references are those of all its keys, and one of them is accounted for.
			isOtherKey := shown[place{e.node, e.attribute(), input}] && !s.showsChanged(e, input)
			if witness := changed[input]; witness != nil && !isOtherKey && !e.keyChanged {
				e.joinTo(witness, "changed argument", "draws on the argument "+input.Name+", which "+e.node.name(witness.node)+" shows to be new")
			}
		}
	}
}

// showsChanged reports whether e takes the input's value in place of another,
// or is an instance that the input alone switches on or off.
func (s *Search) showsChanged(e *edit, input trace.Input) bool {
	if input.Expr == nil || input.Expr.Constant.Scalar() == "" {
		return false
	}
	value := input.Expr.Constant
	if e.form == whole {
		return !value.Is(plan.String) && len(s.sourcesOf(e).carriers) == 1
	}
	return len(e.old) > 0 && e.gains(string(value.Text)) && e.addsOnly([]string{string(value.Text)})
}
