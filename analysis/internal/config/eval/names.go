package eval

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// tree collects the values that an expression names, such as var.a and data.t.n.
type tree struct {
	value    cty.Value
	branches map[string]*tree
}

func (t *tree) set(names []string, value cty.Value) {
	for _, name := range names {
		if t.branches == nil {
			t.branches = map[string]*tree{}
		}
		if t.branches[name] == nil {
			t.branches[name] = &tree{}
		}
		t = t.branches[name]
	}
	t.value = value
}

func (t *tree) members() map[string]cty.Value {
	members := make(map[string]cty.Value, len(t.branches))
	for name, branch := range t.branches {
		members[name] = branch.value
		if branch.branches != nil {
			members[name] = cty.ObjectVal(branch.members())
		}
	}
	return members
}

// resolve computes only what the traversals name, since the rest of a module
// may depend on the very expression that is being computed.
func (s Scope) resolve(traversals []hcl.Traversal) (variables map[string]cty.Value, partial bool) {
	var named tree
	for _, traversal := range traversals {
		names, result := s.lookUp(leadingNames(traversal))
		named.set(names, result.Value)
		partial = partial || result.Partial
	}
	return named.members(), partial
}

func leadingNames(traversal hcl.Traversal) []string {
	names := []string{traversal.RootName()}
	for _, step := range traversal[1:] {
		attribute, ok := step.(hcl.TraverseAttr)
		if !ok {
			break
		}
		names = append(names, attribute.Name)
	}
	return names
}

// lookUp returns the part of names that it has a value for, and the value.
func (s Scope) lookUp(names []string) ([]string, Result) {
	if len(names) < 2 {
		return names, givenUp()
	}
	length := 2
	switch names[0] {
	case "count", "each":
		return names[:2], s.repetition(names[1])
	case "path":
		return names[:2], s.folder(names[1])
	case "data":
		length = min(3, len(names))
	case "module":
		if call := s.module.Calls[names[1]]; call != nil && call.Count == nil && call.ForEach == nil {
			length = min(3, len(names))
		}
	}
	names = names[:length]
	address := s.instance.Qualify(strings.Join(names, "."))
	if _, known := s.evaluator.named[address]; !known {
		s.evaluator.named[address] = givenUp() // A cycle ends here.
		s.evaluator.named[address] = s.evaluator.In(s.instance).compute(names)
	}
	return names, s.evaluator.named[address]
}

func (s Scope) compute(names []string) Result {
	switch names[0] {
	case "var":
		return s.variable(names[1])
	case "local":
		return s.Expr(s.module.Locals[names[1]])
	case "module":
		return s.call(names[1], names[2:])
	}
	return s.resource(strings.Join(names, "."))
}

func (s Scope) repetition(name string) Result {
	if index, ok := s.key.Index(); ok {
		return Result{Value: cty.NumberIntVal(int64(index))}
	}
	if s.key == "" {
		return givenUp()
	}
	key := s.key.Text()
	if name == "key" {
		return Result{Value: cty.StringVal(key)}
	}
	collection := s.evaluator.In(s.instance).forEachOf(s.forEach)
	if value, ok := member(collection.Value, key); ok {
		return Result{value, collection.Partial}
	}
	return givenUp()
}

// member returns what a for_each value has under a key. In a set, that is the key.
func member(collection cty.Value, key string) (cty.Value, bool) {
	switch kind, name := collection.Type(), cty.StringVal(key); {
	case !isCollection(collection):
	case kind.IsObjectType() && kind.HasAttribute(key):
		return collection.GetAttr(key), true
	case kind.IsMapType() && collection.HasIndex(name).True():
		return collection.Index(name), true
	case !kind.IsObjectType() && !kind.IsMapType():
		return name, true
	}
	return cty.DynamicVal, false
}

// forEachOf computes a for_each once for all its instances.
func (s Scope) forEachOf(expr *plan.Expr) Result {
	if expr == nil || expr.Syntax == nil {
		return s.Expr(expr)
	}
	place := s.instance.Qualify(expr.Syntax.Range().String())
	if _, known := s.evaluator.named[place]; !known {
		s.evaluator.named[place] = givenUp()
		s.evaluator.named[place] = s.Expr(expr)
	}
	return s.evaluator.named[place]
}

// keyed returns the instances that a for_each value stands for, or nil.
func keyed(collection cty.Value) map[string]cty.Value {
	if !isCollection(collection) {
		return nil
	}
	instances := map[string]cty.Value{}
	for key, value := range collection.Elements() {
		if key.Type() != cty.String {
			key = value
		}
		text, ok := Result{Value: key}.Text()
		if !ok {
			return nil
		}
		instances[string(text)] = value
	}
	return instances
}

// folder gives path.module relative to the root. A remote module's stands in
// for wherever it was installed.
func (s Scope) folder(name string) Result {
	folder := "."
	for call := s.module.Call; call != nil && name == "module"; call = call.Parent.Call {
		folder = path.Join(call.Source, folder)
	}
	return Result{Value: cty.StringVal(folder)}
}

func (s Scope) variable(name string) Result {
	declared := s.module.Variables[name]
	if declared == nil {
		return givenUp()
	}
	value := declared.Default
	if call := s.module.Call; call == nil && s.evaluator.plan.Variables[name] != nil {
		value = s.evaluator.plan.Variables[name]
	} else if call != nil && call.Arguments[name] != nil {
		return s.caller().Expr(call.Arguments[name])
	}
	return Result{Value: s.evaluator.convert(value)}
}

// caller returns the scope of the arguments that the module instance is given.
func (s Scope) caller() Scope {
	var parent, last addr.Step
	for step := range s.instance.Steps() {
		parent, last = last, step
	}
	caller := s.evaluator.In(parent.Instance)
	caller.key, caller.forEach = last.Key, s.module.Call.ForEach
	return caller
}
