package graph

import (
	"iter"
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// place names the instances of a block inside one module instance.
type place struct {
	block  *plan.Block
	within addr.Module
}

// pool indexes many changing instances of a block, so that thousands that refer
// to thousands cost no more than a few.
type pool struct {
	changes []*Change
	byKey   map[addr.Key][]*Change
	byText  map[plan.Text][]*Change
	textSet *match.TextSet
}

// CandidatesTried is how many instances of a block are compared with one edit.
const CandidatesTried = 16

// Instances returns all changing instances of a target's block in the module
// instance that it shares with c.
func (v *View) Instances(c *Change, target refgraph.Target) []*Change {
	return refgraph.Inside(v.changing[target.Block], target.Within(c.Address()), (*Change).Address)
}

// Candidates returns the changing instances that a target can mean to e. Of many,
// it returns those that share a value or a key with e, and failing that the first.
func (v *View) Candidates(e *AttrChange, target refgraph.Target) []*Change {
	found := v.Instances(e.Change, target)
	if len(found) > CandidatesTried {
		at := place{target.Block, target.Within(e.Change.Address())}
		if v.pools[at] == nil {
			v.pools[at] = newPool(found, target.Shared)
		}
		found = v.pools[at].closestTo(e, target)
	}
	return Without(found, func(c *Change) bool { return c == e.Change || !target.Admits(c.Address()) })
}

// Closest returns the candidates that share a key with e's change or, if none
// does, all of them.
func (v *View) Closest(e *AttrChange, target refgraph.Target) []*Change {
	return PreferSameKey(e.Change, v.Candidates(e, target), target.Shared)
}

// Without returns a list less the items that pass a test, and leaves the list as it is.
func Without[T any](list []T, isUnwanted func(T) bool) []T {
	if !slices.ContainsFunc(list, isUnwanted) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), isUnwanted)
}

func newPool(changes []*Change, shared int) *pool {
	p := &pool{changes: changes, byKey: map[addr.Key][]*Change{}, byText: map[plan.Text][]*Change{}}
	var texts []plan.Text
	for _, c := range changes {
		for _, key := range c.Address().Keys(shared) {
			p.byKey[key] = append(p.byKey[key], c)
		}
		add := func(text plan.Text) {
			if list := p.byText[text]; text != "" && len(list) <= CandidatesTried && !slices.Contains(list, c) {
				p.byText[text], texts = append(list, c), append(texts, text)
			}
		}
		for _, old := range c.unknowns {
			add(old.Text)
		}
		for _, e := range c.FirstEdits() {
			for _, text := range e.New {
				add(text)
			}
		}
	}
	p.textSet = match.NewTextSet(texts...)
	return p
}

func (p *pool) closestTo(e *AttrChange, target refgraph.Target) []*Change {
	var found []*Change
	take := func(changes []*Change) {
		for _, c := range changes {
			if len(changes) <= CandidatesTried && len(found) < EditsTried && !slices.Contains(found, c) {
				found = append(found, c)
			}
		}
	}
	take(p.byKey[target.Key])
	for _, key := range e.Change.Address().Keys(target.Shared) {
		take(p.byKey[key])
	}
	for _, text := range p.textSet.Within(slices.Concat(e.Held(), e.New)) {
		take(p.byText[text])
	}
	if len(found) == 0 {
		return p.changes[:CandidatesTried]
	}
	return found
}

// SharesKey reports whether two instances have a key in common below the
// modules that they share.
func SharesKey(a, b *Change, shared int) bool {
	keys := a.Address().Keys(shared)
	return slices.ContainsFunc(b.Address().Keys(shared), func(key addr.Key) bool { return slices.Contains(keys, key) })
}

// PreferSameKey narrows candidates to those that share a key with c, if any do.
func PreferSameKey(c *Change, candidates []*Change, shared int) []*Change {
	if len(candidates) < 2 {
		return candidates
	}
	if same := Without(candidates, func(other *Change) bool { return !SharesKey(c, other, shared) }); len(same) > 0 {
		return same
	}
	return candidates
}

// dependent stands for the objects of a module that share one list of dependencies.
type dependent struct {
	module *plan.Module
	list   *addr.Block
}

// Dependencies returns the blocks that the state says c depends on. Do not modify them.
func (v *View) Dependencies(c *Change) []refgraph.Target {
	if len(c.DependsOn()) == 0 {
		return nil
	}
	own := v.Plan.Module(c.Address().Module)
	key := dependent{own, &c.DependsOn()[0]}
	targets, isKnown := v.dependencies[key]
	if isKnown {
		return targets
	}
	for _, address := range c.DependsOn() {
		if block := v.blocks[addr.BlockOf(string(address))]; block != nil {
			targets = append(targets, targetFrom(own, block))
		}
	}
	v.dependencies[key] = targets
	return targets
}

// TargetOf returns a block as a target in the module instances that it shares with c.
func (v *View) TargetOf(c *Change, block *plan.Block) refgraph.Target {
	return targetFrom(v.Plan.Module(c.Address().Module), block)
}

func targetFrom(own *plan.Module, block *plan.Block) refgraph.Target {
	other := block.Module
	if own == nil {
		return refgraph.Target{Block: block}
	}
	for own != other {
		if own.Depth >= other.Depth {
			own = own.Call.Parent
		} else {
			other = other.Call.Parent
		}
	}
	return refgraph.Target{Block: block, Shared: own.Depth}
}

// Nearest drops the changes that others among them depend on, since the state's
// dependencies are transitive.
func Nearest(changes []*Change) []*Change {
	behind := map[addr.Block]bool{}
	for _, c := range changes {
		for _, address := range c.DependsOn() {
			behind[address] = true
		}
	}
	if nearest := Without(changes, func(c *Change) bool { return behind[c.Block.Address] }); len(nearest) > 0 {
		return nearest
	}
	return changes
}

// Referenced yields the changes that a creation refers to, each with the argument that does.
func (v *View) Referenced(e *AttrChange) iter.Seq2[string, *Change] {
	return func(yield func(string, *Change) bool) {
		block := e.Change.Block
		if block == nil {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(block.Arguments)) {
			for _, target := range v.SourcesAt(block, plan.Path{plan.Attr(name)}).Targets {
				for _, other := range v.Closest(e, target) {
					if !yield(name, other) {
						return
					}
				}
			}
		}
	}
}
