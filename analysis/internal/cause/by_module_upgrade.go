package cause

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byModuleUpgrade finds the published modules whose code changed, and gives
// them what no argument of the caller explains.
func (s *Search) byModuleUpgrade() {
	upgraded := map[*plan.Call]*root{}
	for _, n := range s.nodes {
		if call := s.publishedCall(n); call != nil && upgraded[call] == nil {
			if sign := s.signOfNewCode(n, call); sign != "" {
				upgraded[call] = s.upgradeRoot(call, sign)
			}
		}
	}
	if len(upgraded) == 0 {
		return
	}
	outside := map[string]bool{}
	for e := range s.open(known) {
		if upgraded[s.publishedCall(e.node)] == nil {
			outside[e.change().signature] = true
		}
	}
	for _, n := range s.nodes {
		call := s.publishedCall(n)
		for _, e := range n.edits {
			if r := upgraded[call]; r != nil {
				s.explainByUpgrade(e, call, r, outside)
			}
		}
	}
}

func (s *Search) explainByUpgrade(e *edit, call *plan.Call, r *root, outside map[string]bool) {
	n := e.node
	mayBeCallers := func() bool { return outside[e.change().signature] || s.callerExplains(e, call) }
	switch own := e.root(); {
	case own != nil && (own.kind == report.CauseMoved || own.kind == report.CauseRenamed) && s.isReaddressedInside(n, call):
		own.unitedWith = r
	case e.isExplained() || e.doubtful:
	case e.form == known && (s.takesOnlyDefaults(e) || !mayBeCallers()):
		e.startAt(r, "module code", report.Likely, e.attribute()+" changes, and no argument of "+string(call.Module.Path)+" accounts for it")
	case n.does(report.Delete) && n.Block == nil && s.isStillCalled(n, call):
		e.startAt(r, "module code", report.Likely, "its block is gone from the module")
	case n.does(report.Create) && !s.existed(n) && s.isStillCalled(n, call):
		e.startAt(r, "module code", likelyIf(n.Block.Count == nil && n.Block.ForEach == nil), "its block is new in the module")
	}
}

// publishedCall returns the outermost call around n whose code is not the
// project's own, or nil.
func (s *Search) publishedCall(n *node) *plan.Call {
	module := s.plan.Root
	for step := range n.address().Module.Steps() {
		call := module.Calls[step.Name]
		if call == nil {
			return nil
		}
		if call.Source != "" && !strings.HasPrefix(call.Source, ".") && !strings.HasPrefix(call.Source, "/") {
			return call
		}
		module = call.Module
	}
	return nil
}

// isStillCalled reports whether n's instance of call existed before and still does.
func (s *Search) isStillCalled(n *node, call *plan.Call) bool {
	steps := slices.Collect(n.address().Module.Steps())
	return !slices.ContainsFunc(steps[:call.Module.Depth], func(step addr.Step) bool { return s.comesOrGoes(n, string(step.Instance)) })
}

func (s *Search) isReaddressedInside(n *node, call *plan.Call) bool {
	other := n.Entry.PreviousAddress + n.BelongsAt
	from, to := firstDifference(addr.Parse(other), n.address())
	inside := call.Module.Path + "."
	return other != "" && from != to && strings.HasPrefix(string(addr.BlockOf(from)), string(inside)) && strings.HasPrefix(string(addr.BlockOf(to)), string(inside))
}

// signOfNewCode says what about n no caller could have brought about, or "".
func (s *Search) signOfNewCode(n *node, call *plan.Call) string {
	if !s.isStillCalled(n, call) {
		return ""
	}
	switch {
	case n.does(report.Delete) && n.Block == nil && n.Entry.Deposed == "":
		return "the block " + n.address().Resource + " is gone from it"
	case n.Block == nil:
		return ""
	case n.does(report.Create) && !n.isExplained() && n.Block.Module == call.Module && n.address().Key == "":
		return "it has a new block, " + n.address().Resource
	}
	// Before drift was recorded, a reverted edit looked like a changed literal.
	recordsDrift := s.plan.FormatVersion != "0.1"
	for _, e := range n.edits {
		isOpen := e.form == known && !e.isExplained() && !e.doubtful
		if recordsDrift && isOpen && s.sourcesOf(e).isLiteral() {
			return "a literal in it changed, the " + e.attribute() + " of " + n.address().Resource
		}
	}
	return ""
}

// takesOnlyDefaults reports whether e draws on nothing but arguments that the
// caller leaves out. It is then the module's, even if the same edit is made outside.
func (s *Search) takesOnlyDefaults(e *edit) bool {
	from := s.sourcesOf(e)
	isGiven := func(input trace.Input) bool { return input.Expr != nil }
	return len(from.Inputs) > 0 && !slices.ContainsFunc(from.Inputs, isGiven) && !from.Opaque && len(from.Targets) == 0
}

// callerExplains reports whether an argument of call may have made the edit.
func (s *Search) callerExplains(e *edit, call *plan.Call) bool {
	from := s.sourcesOf(e)
	var given []string
	add := func(expr *plan.Expr) {
		if expr != nil && expr.Constant != nil {
			given = append(given, newVariable("", expr.Constant).texts...)
		}
	}
	for _, input := range from.Inputs {
		if input.Call != call || input.Expr == nil {
			continue
		}
		isTakenFromKey := slices.ContainsFunc(input.Expr.Refs, func(ref plan.Ref) bool { return ref.Kind == plan.EachRef && ref.Name == "key" })
		// What the caller computes cannot be compared; a new key is more often the module's.
		if input.Expr.Constant == nil && !isTakenFromKey && !e.keyChanged && len(from.Inputs) == 1 {
			return true
		}
		add(input.Expr)
		add(call.ForEach)
	}
	if from.Opaque && from.expr != nil {
		for _, argument := range call.Arguments {
			add(argument)
		}
	}
	return e.addsOnly(given)
}

func (s *Search) upgradeRoot(call *plan.Call, sign string) *root {
	path := call.Module.Path
	title := "New version of " + path
	switch version := call.Version + call.VersionConstraint; {
	case call.VersionConstraint == "" && !strings.Contains(call.Source, "ref="):
		title = path + " is not pinned, and its code changed"
	case call.Version != "":
		title = addr.Block(string(path+" upgraded to ") + call.Version)
	case version != "" && isDigit(version[0]):
		title = addr.Block(string(path+" upgraded to ") + version)
	}
	return s.rootFor(string(path), root{
		kind: report.CauseModuleUpgrade, confidence: report.Likely, origin: string(path), title: string(title),
		detail: "The module's code changed: " + sign + ". No plan records its earlier version.",
	})
}
