package whatif

import (
	"cmp"
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// reach is the edits that something can draw on. Only those need to be tried on it.
type reach struct {
	// edits is in the order of their numbers. Reaches share it, so it is never written to.
	edits []*diff.CodeEdit
	// unread holds the calls on the way whose module's code is missing.
	unread []*plan.Call
	// isOpen is set where it also draws on something whose old value is not known.
	isOpen bool
	// upstream holds the atoms that change the objects which it refers to.
	upstream []*Atom
	// decidesAll is set where the edits also include those that decide whether the object is there.
	decidesAll bool
}

func byNumber(a, b *diff.CodeEdit) int { return cmp.Compare(a.Number, b.Number) }

// merged returns the edits of both lists in the order of their numbers, and writes to neither.
func merged(ordered, more []*diff.CodeEdit) []*diff.CodeEdit {
	if len(more) == 0 || slices.Equal(ordered, more) {
		return ordered
	}
	all := slices.Concat(ordered, more)
	slices.SortFunc(all, byNumber)
	return slices.Compact(all)
}

func (to *reach) add(edits ...*diff.CodeEdit) { to.edits = merged(to.edits, edits) }

func (to *reach) join(other *reach) {
	if other == nil {
		return
	}
	if to.edits == nil {
		to.edits = other.edits
	}
	to.add(other.edits...)
	to.unread, to.isOpen = joined(to.unread, other.unread), to.isOpen || other.isOpen
}

func (to *reach) has(e *diff.CodeEdit) bool {
	_, found := slices.BinarySearchFunc(to.edits, e, byNumber)
	return found
}

// keyed returns a path into an expression's value if the keys that are written in
// it are those of the value, and otherwise nil.
func keyed(expr *plan.Expr, within plan.Path) plan.Path {
	if expr == nil {
		return within
	}
	if _, isObject := expr.Syntax.(*hclsyntax.ObjectConsExpr); isObject && expr.Fields != nil {
		return within
	}
	return nil
}

// follow adds the edits that the part of an expression at a path draws on.
func (t *Trials) follow(to *reach, expr *plan.Expr, within plan.Path) {
	found := t.reaches.At(refgraph.Part{Node: t.Graph.Of(expr), Path: refgraph.PathOf(within)})
	if found == nil {
		return
	}
	for _, call := range found.unread {
		t.addCall(to, call)
	}
	to.join(found)
}

// addCall adds all that a module is given, since code that is missing may use any of it.
func (t *Trials) addCall(to *reach, call *plan.Call) {
	if slices.Contains(to.unread, call) {
		return
	}
	to.unread = append(slices.Clip(to.unread), call)
	to.add(t.In(diff.OfCall(call))...)
	for _, argument := range call.Arguments {
		t.follow(to, argument, nil)
	}
}

// unreadCall returns the outermost call around a module whose code is missing, or nil.
func (t *Trials) unreadCall(module *plan.Module) (outermost *plan.Call) {
	for ; module.Call != nil; module = module.Call.Parent {
		if slices.Contains(t.Plan.Source.Unread, string(module.Path)) {
			outermost = module.Call
		}
	}
	return outermost
}

// sumReach returns nil where no edit is in reach.
func (t *Trials) sumReach(part refgraph.Part, steps iter.Seq2[refgraph.Step, *reach]) *reach {
	n, found := part.Node, &reach{}
	in := func(kind string) diff.Declaration {
		return diff.Declaration{Dir: n.Module.Dir, Kind: kind, Name: n.Name}
	}
	switch {
	case n.Kind == refgraph.Local:
		found.add(t.At(in("local"), "", keyed(n.Expr, part.Path.Known()))...)
	case n.Kind == refgraph.Variable && n.Call == nil:
		found.add(t.In(in("variable"))...)
		_, found.isOpen = slices.BinarySearch(t.Outside, n.Name)
	case n.Kind == refgraph.Variable:
		found.add(t.In(in("variable"))...)
		found.add(t.At(diff.OfCall(n.Call), n.Name, keyed(n.Call.Arguments[n.Name], part.Path.Known()))...)
	case n.Kind == refgraph.Output:
		found.add(t.At(in("output"), "value", nil)...)
	case n.Kind == refgraph.Resource:
		// Which instances it has is the code's. What they hold is upstream.
		t.addRepetition(found, diff.OfBlock(n.Block))
	case n.Kind == refgraph.Argument && n.Name == "for_each" && n.Block != nil:
		found.add(t.At(diff.OfBlock(n.Block), n.Name, nil)...)
	case n.Call != nil && (n.Kind != refgraph.Argument || n.Name == "for_each"):
		t.addRepetition(found, diff.OfCall(n.Call))
	}
	if n.Kind == refgraph.Local || n.Kind == refgraph.Resource {
		if call := t.unreadCall(n.Module); call != nil && n.Expr == nil {
			found.unread = []*plan.Call{call}
		}
	}
	if n.Expr != nil && n.Expr.Syntax != nil {
		found.join(t.reachOfFiles(n.Expr))
	}
	if n.Value == nil {
		for _, more := range steps {
			found.join(more)
		}
	}
	if found.edits == nil && found.unread == nil && !found.isOpen {
		return nil
	}
	return found
}

// reachOfFiles remembers its answers, since each key of a large map asks about all of its text.
func (t *Trials) reachOfFiles(expr *plan.Expr) *reach {
	if t.files[expr] == nil {
		t.files[expr] = &reach{isOpen: t.DrawsOnIgnored(expr)}
		t.files[expr].add(t.InFilesRead(expr)...)
	}
	return t.files[expr]
}

func (t *Trials) addRepetition(to *reach, in diff.Declaration) {
	to.add(t.At(in, "count", nil)...)
	to.add(t.At(in, "for_each", nil)...)
	to.add(t.At(in, "lifecycle", plan.Path{plan.Attr("enabled")})...)
}

// declaration is a module call or a block, with its count or for_each.
type declaration struct {
	in diff.Declaration
	plan.Repetition
	module *plan.Module
}

// declarationsAlong lists the calls that lead to an instance, and then its block.
func declarationsAlong(module *plan.Module, address addr.Instance) (all []declaration) {
	for step := range address.Module.Steps() {
		call := module.Calls[step.Name]
		if call == nil {
			return all
		}
		all, module = append(all, declaration{diff.OfCall(call), call.Repetition, module}), call.Module
	}
	if block := module.Blocks[address.Resource]; block != nil {
		all = append(all, declaration{diff.OfBlock(block), block.Repetition, module})
	}
	return all
}

func (d declaration) repeatsOver() *plan.Expr { return cmp.Or(d.ForEach, d.Count, d.Enabled) }

// reachOfArgument returns what a block's argument draws on at a path, short of other objects.
func (t *Trials) reachOfArgument(block *plan.Block, path plan.Path) *reach {
	found, expr := &reach{}, block.Arguments[path.Attribute()]
	found.add(t.At(diff.OfBlock(block), path.Attribute(), keyed(expr, path[1:]))...)
	t.follow(found, expr, path[1:])
	if call := t.unreadCall(block.Module); call != nil && mayBeDynamic(expr) {
		t.addCall(found, call)
	}
	return found
}

// mayBeDynamic reports whether a dynamic block, which the JSON leaves out, may add to an argument.
func mayBeDynamic(expr *plan.Expr) bool { return expr == nil || expr.Items != nil }

// reachOfInstance returns what decides whether an instance exists, short of other objects.
func (t *Trials) reachOfInstance(address addr.Instance) *reach {
	found := &reach{isOpen: t.IsDeclaredInIgnored(address)}
	for _, d := range slices.Concat(declarationsAlong(t.Plan.Root, address), declarationsAlong(t.Old.Root, address)) {
		if whole := t.Whole(d.in); whole != nil {
			found.add(whole)
		}
		found.add(t.At(d.in, "source", nil)...)
		t.addRepetition(found, d.in)
		t.follow(found, d.repeatsOver(), nil)
	}
	return found
}
