package revision

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
)

// place is a declaration, or one argument of it, or one key of that.
type place struct {
	in            Declaration
	argument, key string
}

// anyKey lists the edits at all keys.
const anyKey = "\x00"

func (r *Revision) index() {
	for _, e := range r.Edits {
		at := place{in: e.In}
		if len(e.Keys()) < len(e.Path) && e.In.Kind != "variable" {
			at.argument = e.Argument()
		}
		if keys := e.Keys(); len(keys) > 0 && e.Form != Renamed && (e.In.Kind != "variable" || e.IsDefinition || e.Argument() == "default") {
			at.key = keys[0]
		}
		all := place{at.in, at.argument, anyKey}
		r.at[at], r.at[all] = append(r.at[at], e), append(r.at[all], e)
	}
}

// whole returns the edit that adds or removes a declaration, or nil.
func (r *Revision) whole(in Declaration) *Edit {
	for _, e := range r.at[place{in: in}] {
		if e.IsWhole() && !e.IsDefinition {
			return e
		}
	}
	return nil
}

func (r *Revision) callAt(in Declaration) *plan.Call {
	if r.calls == nil {
		r.calls = map[Declaration]*plan.Call{}
		for _, root := range []*plan.Module{r.old.code.Root, r.plan.Root} {
			for module := range root.All() {
				if module.Call != nil {
					r.calls[callOf(module.Call)] = module.Call
				}
			}
		}
	}
	return r.calls[in]
}

func callOf(call *plan.Call) Declaration { return Declaration{call.Parent.Dir, "module", call.Name} }

func declarationOf(module *plan.Module, resource string) Declaration {
	if name, isData := strings.CutPrefix(resource, "data."); isData {
		return Declaration{module.Dir, "data", name}
	}
	return Declaration{module.Dir, "resource", resource}
}

// reach is the edits that an expression can draw on.
type reach struct {
	edits map[*Edit]bool
	// isOpen is set where it also draws on something whose old value is not known.
	isOpen bool
}

type reachKey struct {
	module *plan.Module
	expr   *plan.Expr
}

func (to *reach) add(edits ...*Edit) {
	for _, e := range edits {
		if to.edits == nil {
			to.edits = map[*Edit]bool{}
		}
		to.edits[e] = true
	}
}

func (to *reach) join(other *reach) {
	to.add(slices.Collect(maps.Keys(other.edits))...)
	to.isOpen = to.isOpen || other.isOpen
}

// addAt adds the edits at a place that can lie on a path into its value.
func (r *Revision) addAt(to *reach, in Declaration, argument string, within plan.Path) {
	if len(within) == 0 || within[0].IsIndex {
		to.add(r.at[place{in, argument, anyKey}]...)
		return
	}
	to.add(r.at[place{in, argument, ""}]...)
	to.add(r.at[place{in, argument, within[0].Key}]...)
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

// follow adds what an expression draws on, through locals, variables and outputs.
func (r *Revision) follow(to *reach, at trace.Scope, expr *plan.Expr) {
	if expr == nil {
		return
	}
	key := reachKey{at.Module, expr}
	if r.reaches[key] == nil {
		found := &reach{}
		r.reaches[key] = found // A cycle ends here.
		for _, ref := range expr.Refs {
			r.followRef(found, at, ref)
		}
		if readsFile(expr) {
			r.followFiles(found, expr)
		}
	}
	to.join(r.reaches[key])
}

func (r *Revision) followRef(to *reach, at trace.Scope, ref plan.Ref) {
	module := at.Module
	definition, scope, _ := at.Definition(ref)
	switch ref.Kind {
	case plan.LocalRef:
		r.addAt(to, Declaration{module.Dir, "local", ref.Name}, "", keyed(definition, ref.Path))
		to.isOpen = to.isOpen || definition == nil
	case plan.VariableRef:
		r.addAt(to, Declaration{module.Dir, "variable", ref.Name}, "", nil)
		if module.Call != nil {
			r.addAt(to, callOf(module.Call), ref.Name, keyed(definition, ref.Path))
			r.followKey(to, definition, callOf(module.Call))
		} else if _, isOutside := slices.BinarySearch(r.Outside, ref.Name); isOutside {
			to.isOpen = true
		}
	case plan.ModuleRef:
		r.followOutputs(to, module.Calls[ref.Name], ref.Path.Attribute())
	case plan.ResourceRef:
		// Its values are the plan's, but which instances it has is the code's.
		if block := module.Blocks[ref.Name]; block != nil && ref.Key == "" {
			r.followRepetition(to, module, declarationOf(module, ref.Name), block.Repetition)
		}
	case plan.EachRef, plan.CountRef, plan.OtherRef:
	}
	r.follow(to, scope, definition)
}

// followKey adds the edits of a block's for_each to an argument that uses each.value.
func (r *Revision) followKey(to *reach, argument *plan.Expr, in Declaration) {
	if argument != nil && slices.ContainsFunc(argument.Refs, func(ref plan.Ref) bool { return ref.Kind == plan.EachRef }) {
		r.addAt(to, in, "for_each", nil)
	}
}

func (r *Revision) followRepetition(to *reach, module *plan.Module, in Declaration, repetition plan.Repetition) {
	r.addAt(to, in, "count", nil)
	r.addAt(to, in, "for_each", nil)
	r.addAt(to, in, "lifecycle", plan.Path{plan.Attr("enabled")})
	for _, expr := range []*plan.Expr{repetition.Count, repetition.ForEach, repetition.Enabled} {
		r.follow(to, trace.Scope{Module: module}, expr)
	}
}

// followOutputs follows the output of a name, or all where a call has none such.
func (r *Revision) followOutputs(to *reach, call *plan.Call, name string) {
	if call == nil {
		return
	}
	r.followRepetition(to, call.Parent, callOf(call), call.Repetition)
	for own, output := range call.Module.Outputs {
		if own == name || call.Module.Outputs[name] == nil {
			r.addAt(to, Declaration{call.Module.Dir, "output", own}, "value", nil)
			r.follow(to, trace.Scope{Module: call.Module}, output.Value)
		}
	}
}

// followFiles adds the edits of the files that an expression names. One that names
// none of those that were read may read any.
func (r *Revision) followFiles(to *reach, expr *plan.Expr) {
	isNamed := func(name string) bool { return mentions(expr, plan.Text(path.Base(name))) }
	namesAny := slices.ContainsFunc(r.wereRead, isNamed) && !mentions(expr, "?") && !mentions(expr, "fileset")
	for _, f := range r.changedFiles {
		if !namesAny || isNamed(f.name) {
			r.addAt(to, Declaration{".", DataFile, f.name}, "", nil)
		}
	}
}
