package refgraph

import (
	"iter"
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Reach is everything that an expression can draw its value from.
type Reach struct {
	Targets []Target
	// Variables holds the names of root variables.
	Variables []string
	// Inputs holds the module arguments passed on the way, the nearest first.
	Inputs []Input
	// Locals holds the full addresses of the locals on the way.
	Locals []string
	// Opaque is set where a local's definition is missing, so that the value
	// may come from anywhere.
	Opaque bool
	// Keyed is set where each or count is used, so that instances may differ.
	Keyed bool
	// HasNull is set where it draws on null or an empty list, which leave a value to the
	// provider. HasCall is set where it draws on functions alone, as in timestamp().
	HasNull, HasCall bool
}

// Input is an argument of a module call. Its Expr is nil if the call leaves it out.
type Input struct {
	Call *plan.Call
	Name string
	Expr *plan.Expr
}

// Target is a resource block that an expression reaches.
type Target struct {
	Block *plan.Block
	// Attribute is empty where the reference names none.
	Attribute plan.Path
	// Shared counts the leading module calls whose instance is the referrer's own.
	Shared int
	// Key is the resource's literal instance key, and ModuleKeys holds those of
	// its module calls, by depth.
	Key        addr.Key
	ModuleKeys map[int]addr.Key
	// Via holds the references on the way, as they are written.
	Via []string
	// IsLoose is set where only a part of a value is used on the way, and the target
	// may be in another.
	IsLoose bool
	// IsEach is set where each.value is on the way, so that only one of the referrer's
	// instances may draw on the target.
	IsEach bool

	// isCounted is set where it only matters which instances the block has.
	isCounted bool
}

// Argument follows the expression that sets path in block. It returns a nil
// expression where the configuration has none: the provider computes the
// value, or, without a source, a dynamic block may set it.
func (g *Graph) Argument(block *plan.Block, path plan.Path) (*plan.Expr, *Reach) {
	if block == nil || block.Arguments[path.Attribute()] == nil {
		return nil, &Reach{}
	}
	expr := block.Arguments[path.Attribute()]
	return expr, g.reach(Part{g.exprs[expr], PathOf(path[1:])})
}

// Follow follows an expression of module, or a piece of one. ForEach is what
// each.value stands for there, or nil.
func (g *Graph) Follow(module *plan.Module, forEach, expr *plan.Expr) *Reach {
	if expr == nil || g.exprs[expr] != nil {
		return g.reach(Part{Node: g.exprs[expr]})
	}
	return g.reach(Part{Node: g.at(module, forEach).expr(expr)})
}

// FollowKeys follows what decides the keys of a for_each, whatever their values are.
func (g *Graph) FollowKeys(forEach *plan.Expr) *Reach { return g.reach(Part{g.exprs[forEach], Keys}) }

// FollowRef is Follow for a single reference.
func (g *Graph) FollowRef(module *plan.Module, forEach *plan.Expr, ref plan.Ref) *Reach {
	return g.reach(Part{Node: g.at(module, forEach).reference(ref)})
}

func (g *Graph) reach(part Part) *Reach {
	if reach := g.reaches.At(part); reach != nil {
		return reach
	}
	return &Reach{}
}

// sumReach returns nil for a part that draws on nothing.
func sumReach(part Part, steps iter.Seq2[Step, *Reach]) *Reach {
	n := part.Node
	var all gatherer
	all.add(ownReach(part))
	if n.Value != nil || n.Kind == Resource {
		return all.sum()
	}
	for step, reach := range steps {
		if step.Node.Kind == Resource {
			reach = &Reach{Targets: []Target{targetOf(step)}}
		} else if reach != nil && len(reach.Targets) > 0 && (step.Ref != nil || step.IsLoose) {
			reach = reach.through(step, n.Module)
		}
		all.add(reach)
	}
	return all.sum()
}

// ownReach returns what a node adds by itself, or nil.
func ownReach(part Part) *Reach {
	n, own := part.Node, Reach{}
	if n.Value != nil {
		v := n.Value.At(part.Path.Known())
		own.HasNull = v.Is(plan.Null) || v.Is(plan.List) && v.Len() == 0
	}
	switch {
	case n.Kind == Local:
		own.Locals, own.Opaque = []string{n.Module.Qualify("local." + n.Name)}, n.Expr == nil
	case n.Kind == Variable && n.Call == nil:
		own.Variables = []string{n.Name}
	case n.Kind == Variable:
		own.Inputs = []Input{{n.Call, n.Name, n.Call.Arguments[n.Name]}}
	case n.Kind == Each:
		own.Keyed = true
	case n.Kind == Function && n.IsSource(), n.Expr != nil && n.Expr.IsComputed():
		own.HasCall = true
	case !own.HasNull:
		return nil
	}
	return &own
}

// targetOf reads the step to a resource. Its path may go on where the reference
// ends, as in aws_subnet.this[each.key].id.
func targetOf(step Step) Target {
	block, ref := step.Node.Block, step.Ref
	target := Target{Block: block, Attribute: ref.Path, Shared: block.Module.Depth, Key: ref.Key, Via: []string{ref.Text}}
	if len(ref.Path) > 0 {
		return target
	}
	path, instance := step.Path, ""
	head, rest := path.cut()
	name, isNamed := head.name()
	if head != "" && (!isNamed || isIndex(name) || ref.Key == "" && block.ForEach != nil) {
		path, instance, target.isCounted = rest, "[*]", head == shape || head == Keys
	}
	if target.Attribute = path.Known(); len(target.Attribute) > 0 {
		target.Via[0] += instance + "." + target.Attribute.String()
	}
	return target
}

// longestVia is as many references as a reader can follow.
const longestVia = 6

// through returns a copy of the reach as seen from a step that is taken in module.
func (r *Reach) through(step Step, module *plan.Module) *Reach {
	seen := *r
	seen.Targets = slices.Clone(r.Targets)
	for i := range seen.Targets {
		target, ref := &seen.Targets[i], step.Ref
		if target.IsLoose = target.IsLoose || step.IsLoose; ref == nil {
			continue
		}
		target.Via = append([]string{ref.Text}, target.Via[max(0, len(target.Via)-longestVia):]...)
		if target.IsEach = target.IsEach || ref.Kind == plan.EachRef; ref.Kind != plan.ModuleRef {
			continue
		}
		if target.Shared > module.Depth && ref.Key != "" {
			keys := map[int]addr.Key{module.Depth: ref.Key}
			maps.Copy(keys, target.ModuleKeys)
			target.ModuleKeys = keys
		}
		target.Shared = min(target.Shared, module.Depth)
	}
	return &seen
}
