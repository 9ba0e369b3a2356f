package revision

import (
	"path"
	"slices"
	"testing/fstest"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/plan"
)

// world is one version of the code, with the values that the plan knows.
type world struct {
	plan   *plan.Plan
	code   load.Code
	inputs eval.Inputs
	// evaluators holds the one for the planned objects, and the one for the prior.
	evaluators map[bool]*eval.Evaluator
	keys       map[string]map[addr.Key]bool
}

// worldKey is the new code with edits undone: one or two, or all but one.
type worldKey struct {
	first, second *Edit
	isInverse     bool
}

// mostWorlds bounds the versions that are read, so that the work stays linear.
const mostWorlds = 400

func (r *Revision) plannedWorld() *world {
	code := load.Code{Root: r.plan.Root, Providers: map[string]map[string]*plan.Expr{}}
	for key, provider := range r.plan.Providers {
		code.Providers[key] = provider.Arguments
	}
	return r.worldOf(code, r.files)
}

// worldOf completes a version of the code with its variables, and with the remote
// modules that the plan has.
func (r *Revision) worldOf(code load.Code, files plan.Files) *world {
	variables := r.defined(files, r.definitions)
	for _, name := range r.Outside {
		variables[name] = r.plan.Variables[name]
	}
	var remote *plan.Module
	for _, module := range slices.Collect(code.Root.All()) {
		if module.Dir != "" || code.Root == r.plan.Root {
			continue
		}
		if remote == nil {
			remote = r.plan.Draft().Root
		}
		if twin := remote.Descend(addr.Module(module.Path)); twin != nil && module.Call != nil && module.Call.Written == nil {
			module.Call.Module, module.Call.Written, twin.Call = twin, twin.Call.Written, module.Call
		}
	}
	return &world{
		plan: r.plan, code: code, inputs: eval.Inputs{Root: code.Root, Variables: variables, Files: files},
		evaluators: map[bool]*eval.Evaluator{}, keys: map[string]map[addr.Key]bool{},
	}
}

func (r *Revision) overlaid(content func(*changedFile) *fstest.MapFile) plan.Files {
	tree := overlay{under: r.files.Tree, files: map[string]*fstest.MapFile{}}
	for _, f := range r.changedFiles {
		tree.files[path.Join(r.files.Dir, f.name)] = content(f)
	}
	return plan.Files{Tree: tree, Dir: r.files.Dir}
}

// world returns nil where that version cannot be read, or too many have been.
// Each version has the declarations of both sides, so that whatever it refers to
// is there.
func (r *Revision) world(key worldKey) *world {
	w, isBuilt := r.worlds[key]
	if isBuilt || len(r.worlds) >= mostWorlds {
		return w
	}
	files := r.overlaid(func(f *changedFile) *fstest.MapFile {
		return f.without(func(e *Edit) bool {
			if r.declares(e) {
				return e.Form == Removed
			}
			return (e == key.first || e == key.second) != key.isInverse
		})
	})
	if code, err := r.versions.Read(files); err == nil {
		w = r.worldOf(code, files)
	}
	r.worlds[key] = w
	return w
}

// declares reports whether an edit adds or removes a declaration, or the value
// that is given to a variable which comes or goes.
func (r *Revision) declares(e *Edit) bool {
	variable, isGiven := r.givenTo(e)
	return isGiven && r.whole(variable) != nil && len(e.Keys()) == 0 || e.IsWhole() && !e.IsDefinition && e.In.Kind != "provider"
}

// givenTo returns the variable that a definition or an argument of a call sets.
func (r *Revision) givenTo(e *Edit) (variable Declaration, isGiven bool) {
	if e.In.Kind == "module" && len(e.Path) > 0 {
		if call := r.callAt(e.In); call != nil {
			return Declaration{call.Module.Dir, "variable", e.Argument()}, true
		}
	}
	return e.In, e.IsDefinition
}

func (w *world) evaluator(isPrior bool) *eval.Evaluator {
	if w.evaluators[isPrior] == nil {
		inputs := w.inputs
		inputs.Prior = isPrior
		w.evaluators[isPrior] = eval.Over(w.plan, inputs)
	}
	return w.evaluators[isPrior]
}

// outcome is what a version of the code gives at one place.
type outcome struct {
	value *plan.Value
	// isBroken is set where something could not be computed.
	isBroken bool
}

func (o outcome) equals(other outcome) bool { return isAlike(o.value, other.value) }

// isAlike reports whether two values are equal, and unknown in the same places.
func isAlike(a, b *plan.Value) bool {
	switch {
	case !a.HasUnknown() || !b.HasUnknown():
		return a.Equal(b)
	case a.Kind != b.Kind || a.Len() != b.Len():
		return false
	}
	for i := range a.Items {
		if a.Items[i].Key != b.Items[i].Key || !isAlike(&a.Items[i], &b.Items[i]) {
			return false
		}
	}
	return true
}

// has tells whether the code asks for an instance.
func (w *world) has(address addr.Instance) outcome {
	module, instance := w.code.Root, addr.Module("")
	for call := range address.Module.Steps() {
		if module.Calls[call.Name] == nil {
			return outcome{}
		}
		if found := w.hasKey(instance, "module."+call.Name, module.Calls[call.Name].Repetition, call.Key); found.value == nil {
			return found
		}
		module, instance = module.Calls[call.Name].Module, call.Instance
	}
	if block := module.Blocks[address.Resource]; block != nil {
		return w.hasKey(instance, address.Resource, block.Repetition, address.Key)
	}
	return outcome{}
}

func (w *world) hasKey(instance addr.Module, name string, repetition plan.Repetition, key addr.Key) outcome {
	keys, isListed := w.keys[instance.Qualify(name)]
	if !isListed {
		if listed, known := w.evaluator(false).In(instance).Keys(repetition); known {
			keys = map[addr.Key]bool{}
			for _, key := range listed {
				keys[key] = true
			}
		}
		w.keys[instance.Qualify(name)] = keys
	}
	if keys[key] {
		return outcome{value: &plan.Value{Kind: plan.Bool, Text: "true"}}
	}
	return outcome{isBroken: keys == nil}
}

// compute returns the part of an expression at a path of keys, as far as that leads
// through maps. A missing expression is null.
func compute(scope eval.Scope, expr *plan.Expr, keys plan.Path) outcome {
	if expr == nil {
		return outcome{}
	}
	result := scope.Expr(expr)
	value := result.Value()
	for _, key := range keys {
		if value.Is(plan.Object) {
			value = value.Get(key.Key)
		}
	}
	return outcome{value, result.GaveUp() && value.HasUnknown()}
}
