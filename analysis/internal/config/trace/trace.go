// Package trace owns the dependency graph: where a reference leads, through
// module inputs and outputs, locals and each.value, and which instances it can
// mean.
package trace

import (
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Tracer follows the references of one plan. It remembers its answers, so it
// is not safe for concurrent use.
type Tracer struct {
	plan    *plan.Plan
	reaches map[question]*Reach
	// changing holds each block's changing instances.
	changing map[*plan.Block][]*plan.Change
}

type question struct {
	expr, forEach *plan.Expr
	within        string
}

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
}

// New returns a tracer for p, to which any source must already be applied.
func New(p *plan.Plan) *Tracer {
	return &Tracer{plan: p, reaches: map[question]*Reach{}}
}

// Argument follows the expression that sets path in block. It returns a nil
// expression where the configuration has none: the provider computes the
// value, or, without a source, a dynamic block may set it.
func (t *Tracer) Argument(block *plan.Block, path plan.Path) (*plan.Expr, *Reach) {
	expr := block.Arguments[path.Attribute()]
	if expr == nil {
		return nil, &Reach{}
	}
	if expr.Fields == nil && expr.Items == nil && !t.passesStructure() {
		return expr, t.follow(scope{block.Module, block.ForEach}, expr, nil)
	}
	return expr, t.follow(scope{block.Module, block.ForEach}, expr, path[1:])
}

// Follow follows an expression of module. ForEach is what each.value stands
// for there, or nil.
func (t *Tracer) Follow(module *plan.Module, forEach, expr *plan.Expr) *Reach {
	return t.follow(scope{module, forEach}, expr, nil)
}

// FollowRef is Follow for a single reference.
func (t *Tracer) FollowRef(module *plan.Module, forEach *plan.Expr, ref plan.Ref) *Reach {
	return t.followRef(scope{module, forEach}, ref, nil)
}

// passesStructure reports whether a key of a value can be followed by itself:
// only a source tells which of an object's references belongs to which key.
func (t *Tracer) passesStructure() bool { return t.plan.Source != nil }

type scope struct {
	module  *plan.Module
	forEach *plan.Expr
}

// follow finds what the part of expr at within draws on.
func (t *Tracer) follow(at scope, expr *plan.Expr, within plan.Path) *Reach {
	if expr == nil || len(expr.Refs) == 0 {
		return &Reach{}
	}
	within = memberSteps(within)
	asked := question{expr, at.forEach, within.String()}
	if reach, ok := t.reaches[asked]; ok {
		return reach
	}
	t.reaches[asked] = &Reach{} // A cycle ends here.
	var gathered gatherer
	switch {
	case len(within) > 0 && (expr.Items != nil || expr.Merged != nil):
		for _, item := range slices.Concat(expr.Items, expr.Merged) {
			gathered.add(t.follow(at, item, within))
		}
	case len(within) > 0 && expr.Fields != nil && expr.DynamicForEach == nil:
		gathered.add(t.follow(at, expr.Fields[within[0].Key], within[1:]))
	default:
		if !isPlainReference(expr) {
			within = nil
		}
		for _, ref := range expr.Refs {
			gathered.add(t.followRef(at, ref, within))
		}
	}
	t.reaches[asked] = &gathered.Reach
	return &gathered.Reach
}

// longestPath ends cycles in which each round adds a step to the path.
const longestPath = 8

// memberSteps drops the indexes, since a set's order is not the configuration's.
func memberSteps(path plan.Path) plan.Path {
	var steps plan.Path
	for _, step := range path {
		if !step.IsIndex && len(steps) < longestPath {
			steps = append(steps, step)
		}
	}
	return steps
}

// isPlainReference reports whether the source shows expr to be one reference
// and nothing more, so that its value has the structure of what it names.
func isPlainReference(expr *plan.Expr) bool {
	return expr.Span != nil && len(expr.Refs) == 1 && expr.Span.Text == plan.Text(expr.Refs[0].Text)
}

func (t *Tracer) followRef(at scope, ref plan.Ref, within plan.Path) *Reach {
	within = slices.Concat(ref.Path, within)
	switch ref.Kind {
	case plan.ResourceRef:
		if block := at.module.Blocks[ref.Name]; block != nil {
			target := Target{Block: block, Attribute: ref.Path, Shared: at.module.Depth, Key: ref.Key, Via: []string{ref.Text}}
			return &Reach{Targets: []Target{target}}
		}
	case plan.VariableRef:
		return t.followVariable(at.module, ref, within)
	case plan.LocalRef:
		definition := at.module.Locals[ref.Name]
		reach := t.follow(scope{module: at.module}, definition, within).through(ref)
		reach.Locals = slices.Insert(reach.Locals, 0, at.module.Qualify("local."+ref.Name))
		reach.Opaque = reach.Opaque || definition == nil
		return reach
	case plan.ModuleRef:
		return t.followOutputs(at.module, ref, within)
	case plan.EachRef, plan.CountRef:
		reach := &Reach{}
		if ref.Name == "value" {
			reach = t.follow(scope{module: at.module}, at.forEach, nil).through(ref)
		}
		reach.Keyed = true
		return reach
	case plan.OtherRef:
	}
	return &Reach{}
}

func (t *Tracer) followVariable(module *plan.Module, ref plan.Ref, within plan.Path) *Reach {
	call := module.Call
	if call == nil {
		return &Reach{Variables: []string{ref.Name}}
	}
	argument := call.Arguments[ref.Name]
	reach := t.follow(scope{call.Parent, call.ForEach}, argument, within).through(ref)
	reach.Inputs = slices.Insert(reach.Inputs, 0, Input{call, ref.Name, argument})
	return reach
}

// followOutputs follows the output that ref names, or all where it names none.
func (t *Tracer) followOutputs(module *plan.Module, ref plan.Ref, within plan.Path) *Reach {
	call := module.Calls[ref.Name]
	if call == nil {
		return &Reach{}
	}
	var gathered gatherer
	if output := call.Module.Outputs[ref.Path.Attribute()]; output != nil {
		gathered.add(t.follow(scope{module: call.Module}, output.Value, within[1:]))
	} else {
		for _, name := range slices.Sorted(maps.Keys(call.Module.Outputs)) {
			gathered.add(t.follow(scope{module: call.Module}, call.Module.Outputs[name].Value, nil))
		}
	}
	reach := gathered.through(ref)
	for i := range reach.Targets {
		target := &reach.Targets[i]
		if target.Shared > module.Depth && ref.Key != "" {
			keys := map[int]addr.Key{module.Depth: ref.Key}
			maps.Copy(keys, target.ModuleKeys)
			target.ModuleKeys = keys
		}
		target.Shared = min(target.Shared, module.Depth)
	}
	return reach
}

// longestVia is as many references as a reader can follow.
const longestVia = 6

// through returns a copy of the reach as seen from ref.
func (r *Reach) through(ref plan.Ref) *Reach {
	seen := &Reach{
		Targets: slices.Clone(r.Targets), Variables: r.Variables, Opaque: r.Opaque, Keyed: r.Keyed,
		Inputs: slices.Clip(r.Inputs), Locals: slices.Clip(r.Locals),
	}
	for i := range seen.Targets {
		via := seen.Targets[i].Via
		seen.Targets[i].Via = append([]string{ref.Text}, via[max(0, len(via)-longestVia):]...)
	}
	return seen
}
