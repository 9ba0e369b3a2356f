package whatif

import (
	"cmp"
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// Value tells which atoms change what an object has at a path.
func (t *Trials) Value(entry *plan.Change, path plan.Path) Answer {
	if end := slices.IndexFunc(path, func(step plan.Step) bool { return step.IsIndex }); end > 0 {
		path = path[:end]
	}
	if own := provider.WithoutDefaults(path.Attribute()); own != "" {
		return t.defaults(entry.Address, path[1:]).and(t.argument(entry.Address, slices.Concat(plan.Path{plan.Attr(own)}, path[1:])))
	}
	answer := t.argument(entry.Address, path)
	if len(answer.Atoms()) > 0 {
		return answer
	}
	answer = answer.and(t.maybe(t.noLongerIgnoring(entry.Address, path.Attribute())...))
	if block := t.New.Block(entry.Address); block != nil && block.Arguments[path.Attribute()] == nil {
		// The provider may take it from a file, as Helm takes a local chart's version.
		edits, areAll := t.InFilesOpened(entry.Address)
		answer = answer.and(t.maybe(edits...)).and(Answer{IsSame: areAll})
	}
	return answer
}

func (t *Trials) argument(address addr.Instance, path plan.Path) Answer {
	block := t.New.Block(address)
	if block == nil {
		return Answer{}
	}
	return t.remember(address, "."+path.String(), func() Answer {
		in := t.reachOfArgument(block, path)
		_, refs := t.Graph.Argument(block, path)
		t.addUpstream(in, address, refs.Targets)
		// An object that is imported or moved may have had no such block.
		if entry := t.entries[address.Text]; entry != nil && !isNew(entry) {
			in.join(t.reachOfInstance(address))
			in.decidesAll = entry.PreviousAddress == ""
		}
		if call := t.unreadCall(block.Module); call != nil {
			return t.askUnread(address, call, in, refs.Inputs, refs.Opaque || mayBeDynamic(block.Arguments[path.Attribute()]))
		}
		answer := t.ask(address, in, t.argumentProbe(address, path))
		answer.IsSame = answer.IsSame && t.Swap(address) == nil
		return answer
	})
}

func (t *Trials) argumentProbe(address addr.Instance, path plan.Path) probe {
	return func(v *trial) result {
		at := t.addressIn(v, address)
		if exists, known := v.Has(at); known && !exists {
			return result{isAbsent: true}
		}
		block := v.Block(at)
		if block == nil || block.Span == nil {
			return uncomputed()
		}
		return compute(v.At(at), block.Arguments[path.Attribute()], path[1:])
	}
}

// addressIn returns the address that an object has in a version of the code: its own, or the one that it is moved from.
func (t *Trials) addressIn(v *trial, address addr.Instance) addr.Instance {
	entry := t.entries[address.Text]
	if entry == nil || entry.PreviousAddress == "" {
		return address
	}
	previous := addr.Parse(entry.PreviousAddress)
	if exists, _ := v.Has(address); !exists && v.Block(previous) != nil {
		return previous
	}
	return address
}

// noLongerIgnoring finds the edits that take an attribute out of ignore_changes.
func (t *Trials) noLongerIgnoring(address addr.Instance, attribute string) []*diff.CodeEdit {
	block := t.New.Block(address)
	if block == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.At(diff.OfBlock(block), "lifecycle", nil)), func(e *diff.CodeEdit) bool {
		isAboutIgnoring := slices.Contains(e.Path, "ignore_changes") || e.Old.Contains("ignore_changes")
		wasIgnored := e.Old.Contains(plan.Text(attribute)) || e.Old.HasSuffix("all")
		return !isAboutIgnoring || !wasIgnored || e.New.Contains(plan.Text(attribute))
	})
}

// Arguments tells which atoms change any argument of a data source, or a file that it reads.
func (t *Trials) Arguments(address addr.Instance) Answer {
	return t.remember(address, "arguments", func() Answer {
		edits, areAll := t.InFilesOpened(address)
		answer := t.sure(edits...).and(Answer{IsSame: areAll})
		for _, block := range []*plan.Block{t.New.Block(address), t.Old.Block(address)} {
			if block == nil {
				return answer.and(t.existence(address))
			}
			for _, name := range slices.Sorted(maps.Keys(block.Arguments)) {
				answer = answer.and(t.argument(address, plan.Path{plan.Attr(name)}))
			}
		}
		return answer
	})
}

// defaults tells which atoms change the tags or labels that a provider gives its objects, or the one at a key.
func (t *Trials) defaults(address addr.Instance, key plan.Path) Answer {
	block := t.New.Block(address)
	if block == nil {
		return Answer{}
	}
	name := t.Plan.ProviderKey(block)
	return t.remember(addr.Instance{}, "provider "+name+" "+key.String(), func() Answer {
		answer, declared := Answer{IsSame: true}, diff.Declaration{Dir: ".", Kind: "provider", Name: name}
		for _, argument := range []string{"default_tags", "default_labels"} {
			in := &reach{}
			in.add(slices.Concat(t.At(declared, argument, nil), t.At(declared, "", nil))...)
			t.follow(in, t.New.Providers[name][argument], nil)
			answer = answer.and(t.ask(address, in, func(v *trial) result {
				all := compute(v.In(""), v.Providers[name][argument], nil)
				if all.value = cmp.Or(all.value.At(plan.Path{plan.Index(0), plan.Attr("tags")}), all.value); !all.value.Is(plan.Unknown) {
					all.value = all.value.At(key)
				}
				return all
			}))
		}
		return answer
	})
}

// Output tells which atoms change one of the root's outputs.
func (t *Trials) Output(name string) Answer {
	declared, in := diff.Declaration{Dir: ".", Kind: "output", Name: name}, &reach{}
	output := t.Plan.Root.Outputs[name]
	if output == nil || t.Whole(declared) != nil {
		return t.sure(t.Whole(declared))
	}
	in.add(t.At(declared, "value", nil)...)
	t.follow(in, output.Value, nil)
	return t.ask(addr.Instance{}, in, func(v *trial) result {
		if v.Root.Outputs[name] == nil {
			return result{isAbsent: true}
		}
		return compute(v.In(""), v.Root.Outputs[name].Value, nil)
	})
}
