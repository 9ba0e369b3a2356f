package eval

import (
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// call computes one output of a module call, or all of all its instances.
func (s Scope) call(name string, output []string) Result {
	call := s.module.Calls[name]
	if call == nil {
		return givenUp()
	}
	address := s.instance.Qualify("module." + name)
	if len(output) > 0 {
		if declared := call.Module.Outputs[output[0]]; declared != nil {
			return s.evaluator.In(addr.Module(address)).Expr(declared.Value)
		}
		return givenUp()
	}
	keys, known := s.instanceKeys(call.Repetition)
	if !known {
		return givenUp()
	}
	instances, partial := map[addr.Key]cty.Value{}, false
	for _, key := range keys {
		outputs := map[string]cty.Value{}
		for name, declared := range call.Module.Outputs {
			result := s.evaluator.In(addr.Module(address + string(key))).Expr(declared.Value)
			outputs[name], partial = result.Value, partial || result.Partial
		}
		instances[key] = cty.ObjectVal(outputs)
	}
	return Result{gather(call.Repetition, instances), partial}
}

// mostInstances bounds the work on a count that a source gives.
const mostInstances = 10_000

func (s Scope) instanceKeys(repetition plan.Repetition) (keys []addr.Key, known bool) {
	switch {
	case repetition.Count != nil:
		count := s.Expr(repetition.Count).Value
		if !count.IsKnown() || count.IsNull() || count.Type() != cty.Number {
			return nil, false
		}
		n, _ := count.AsBigFloat().Int64()
		for i := range min(n, mostInstances) {
			keys = append(keys, addr.IndexKey(int(i)))
		}
		return keys, n <= mostInstances
	case repetition.ForEach != nil:
		instances := keyed(s.forEachOf(repetition.ForEach).Value)
		for key := range instances {
			keys = append(keys, addr.NameKey(key))
		}
		return keys, instances != nil
	}
	return []addr.Key{""}, true
}

// gather shapes instances, by their keys, as a reference sees them.
func gather(repetition plan.Repetition, instances map[addr.Key]cty.Value) cty.Value {
	if lone, ok := instances[""]; ok {
		return lone
	}
	if repetition.Count == nil && repetition.ForEach == nil && len(instances) == 0 {
		return cty.DynamicVal
	}
	members := map[string]cty.Value{}
	var elements []cty.Value
	for key, value := range instances {
		members[key.Text()] = value
	}
	for i := range len(instances) {
		if value, ok := instances[addr.IndexKey(i)]; ok {
			elements = append(elements, value)
		}
	}
	if repetition.Count != nil || len(elements) > 0 {
		return cty.TupleVal(elements)
	}
	return cty.ObjectVal(members)
}

// object is a resource instance as it will be after the apply.
type object struct {
	key    addr.Key
	values func() *plan.Value
}

func (s Scope) resource(name string) Result {
	block := s.module.Blocks[name]
	if block == nil {
		return givenUp()
	}
	instances := map[addr.Key]cty.Value{}
	for _, object := range s.evaluator.objectsOf(s.instance.Qualify(name)) {
		instances[object.key] = s.evaluator.convert(object.values())
	}
	value := gather(block.Repetition, instances)
	return Result{value, !value.IsKnown()}
}

// objectsOf lists a resource's instances. A planned one follows a stored one
// with the same key, and so takes its place.
func (e *Evaluator) objectsOf(address string) []object {
	if e.objects == nil {
		e.objects = map[string][]object{}
		add := func(at addr.Instance, values func() *plan.Value) {
			e.objects[at.Unkeyed()] = append(e.objects[at.Unkeyed()], object{at.Key, values})
		}
		for _, stored := range e.plan.State {
			if stored.Address.IsData() {
				add(stored.Address, stored.Values)
			}
		}
		for _, entry := range e.plan.Resources {
			leaves := !entry.Replaces() && (entry.Does(tfjson.ActionDelete) || entry.Does(tfjson.ActionForget))
			if !leaves {
				add(entry.Address, entry.After)
			}
		}
	}
	return e.objects[address]
}
