package whatif

import (
	"maps"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// Action tells which atoms make Terraform create, delete or forget an object, read it
// only at apply, or replace it for its replace_triggered_by.
func (t *Trials) Action(entry *plan.Change) Answer {
	address := entry.Address
	if entry.Deposed != "" {
		return Answer{IsSame: true}
	}
	return t.remember(address, "action", func() Answer {
		switch {
		case entry.Does(tfjson.ActionForget):
			return t.statement("removed", address).and(t.existence(address))
		case entry.Actions.Create(), leaves(entry):
			return t.existence(address)
		case entry.Actions.Read():
			return t.deferral(address)
		case entry.Reason == tfjson.ActionReasonReplaceByTriggers:
			return t.trigger(address)
		}
		return Answer{}
	})
}

// Move tells which atoms give an object its new address.
func (t *Trials) Move(entry *plan.Change) Answer {
	return t.statement("moved", entry.Address).and(t.existence(entry.Address)).and(t.existence(addr.Parse(entry.PreviousAddress)))
}

// Import tells which atoms have an object imported.
func (t *Trials) Import(entry *plan.Change) Answer {
	return t.statement("import", entry.Address).and(t.existence(entry.Address))
}

// Values tells which atoms change any value of an object that is updated or replaced.
func (t *Trials) Values(entry *plan.Change) Answer {
	answer := Answer{IsSame: len(t.editedPaths(entry)) > 0}
	for _, path := range t.editedPaths(entry) {
		answer = answer.and(t.Value(entry, path))
	}
	return answer
}

// anyChange tells which atoms do anything to an object that others could notice.
func (t *Trials) anyChange(address addr.Instance) Answer {
	return t.remember(address, "any", func() Answer {
		switch entry := t.entries[address.Text]; {
		case entry == nil:
			return t.Arguments(address)
		case entry.LeavesAlone():
			return Answer{IsSame: true}
		case entry.Actions.Read():
			return t.Action(entry).and(t.Arguments(address))
		case isNew(entry), leaves(entry):
			return t.Action(entry)
		default:
			return t.Action(entry).and(t.Values(entry))
		}
	})
}

// existence tells which atoms make an instance come or go.
func (t *Trials) existence(address addr.Instance) Answer {
	return t.remember(address, "exists", func() Answer {
		in := t.reachOfInstance(address)
		in.decidesAll = true
		for _, d := range declarationsAlong(t.Plan.Root, address) {
			if d.repeatsOver() != nil {
				t.addUpstream(in, address, t.Graph.Follow(d.module, nil, d.repeatsOver()).Targets)
			}
		}
		answer := t.ask(address, in, presence(address))
		// Whatever is inside a module comes and goes with it, also where its code is missing.
		for step := range address.Module.Steps() {
			if answer.Sure == nil && answer.Maybe != nil {
				if outer := t.ask(address, in, presence(addr.Instance{Module: step.Instance})); outer.Sure != nil {
					answer = outer
				}
			}
		}
		if answer.Sure != nil {
			return Answer{Sure: answer.Sure, Edits: t.editsOf(answer.Sure, answer.Edits)}
		}
		if block := t.New.Block(address); block != nil && t.unreadCall(block.Module) != nil {
			inputs, hasGap := t.inputsOfRepetition(address)
			return t.askUnread(address, t.unreadCall(block.Module), in, inputs, hasGap)
		}
		answer.IsSame = answer.IsSame && t.Swap(address) == nil
		return answer
	})
}

func presence(address addr.Instance) probe {
	return func(v *trial) result {
		if exists, known := v.Has(address); known {
			return result{isAbsent: !exists}
		}
		return uncomputed()
	}
}

// inputsOfRepetition returns the module arguments that decide whether an instance exists,
// and whether the JSON may hide more.
func (t *Trials) inputsOfRepetition(address addr.Instance) (inputs []refgraph.Input, hasGap bool) {
	for _, d := range declarationsAlong(t.Plan.Root, address) {
		if d.repeatsOver() != nil && t.unreadCall(d.module) != nil {
			refs := t.Graph.Follow(d.module, nil, d.repeatsOver())
			inputs, hasGap = append(inputs, refs.Inputs...), hasGap || refs.Opaque
		}
	}
	return inputs, hasGap
}

// statement returns the moved, import or removed blocks that were edited for an instance.
func (t *Trials) statement(kind string, address addr.Instance) Answer {
	var edits []*diff.CodeEdit
	inside := address.Text
	for _, d := range declarationsAlong(t.Plan.Root, address) {
		for end := len(inside); end > 0; end = strings.LastIndexAny(inside[:end], ".[") {
			edits = append(edits, t.In(diff.Declaration{Dir: d.in.Dir, Kind: kind, Name: inside[:end]})...)
		}
		_, _, inside = addr.CutStep(strings.TrimPrefix(inside, "module."))
		inside = strings.TrimPrefix(inside, ".")
	}
	// The block of a forgotten object is gone, and an import's key may be computed.
	for _, e := range t.Edits {
		if kind == "moved" || e.In.Kind != kind || strings.HasSuffix(e.In.Name, `"]`) {
			continue
		}
		if strings.Contains("."+string(address.Block())+".", "."+string(addr.BlockOf(e.In.Name))+".") {
			edits = append(edits, e)
		}
	}
	return t.sure(edits...)
}

// trigger tells which atoms change what a replace_triggered_by watches.
func (t *Trials) trigger(address addr.Instance) Answer {
	block := t.New.Block(address)
	if block == nil || block.ReplaceTriggeredBy == nil {
		return Answer{}
	}
	in := &reach{}
	t.addUpstream(in, address, t.Graph.Follow(block.Module, nil, block.ReplaceTriggeredBy).Targets)
	answer := t.ask(address, in, func(v *trial) result {
		if v.Block(address) == nil {
			return result{isAbsent: true}
		}
		return compute(v.At(address), block.ReplaceTriggeredBy, nil)
	})
	answer.IsSame = false
	return answer
}

// deferral tells which atoms leave a read until the apply: they make one of its arguments
// unknown, or change a resource that it depends on.
func (t *Trials) deferral(address addr.Instance) Answer {
	block := t.New.Block(address)
	if answer := t.existence(address); block == nil || len(answer.Atoms()) > 0 {
		return answer
	}
	var answer Answer
	for _, name := range slices.Sorted(maps.Keys(block.Arguments)) {
		if !t.entries[address.Text].After().Get(name).HasUnknown() {
			continue
		}
		changing := t.argument(address, plan.Path{plan.Attr(name)})
		changing.Sure = slices.DeleteFunc(slices.Clone(changing.Sure), func(atom *Atom) bool {
			v := t.trialAlone(atom)
			return v != nil && t.works[atom] && !compute(v.At(address), block.Arguments[name], nil).value.HasUnknown()
		})
		answer = answer.and(changing)
	}
	for _, d := range declarationsAlong(t.Plan.Root, address) {
		answer = answer.and(t.maybe(t.At(d.in, "depends_on", nil)...))
		answer = answer.and(t.pending(address, d.module, d.DependsOn))
	}
	for _, name := range slices.Sorted(maps.Keys(block.Arguments)) {
		direct := slices.DeleteFunc(slices.Clone(block.Arguments[name].Refs), func(ref plan.Ref) bool { return ref.Kind != plan.ResourceRef })
		answer = answer.and(t.pending(address, block.Module, direct))
	}
	return answer
}

// pending tells which atoms change any instance of the resources and modules that some references name.
func (t *Trials) pending(address addr.Instance, module *plan.Module, refs []plan.Ref) (answer Answer) {
	for _, ref := range refs {
		within := address.Module.Outer(module.Depth)
		answer = answer.and(t.remember(addr.Instance{Text: string(within)}, "pending "+ref.Name, func() (all Answer) {
			for _, block := range module.Named(ref) {
				for _, other := range t.instancesOf(upstreamKey{block, within}) {
					if !other.IsData() {
						changing := t.anyChange(other)
						all = all.and(Answer{Sure: changing.Sure, Maybe: changing.Maybe})
					}
				}
			}
			return all
		}))
	}
	return answer
}
