package refgraph

import (
	"sort"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Within returns the module instance that the referrer at from shares with the
// target. It is empty for the root.
func (t Target) Within(from addr.Instance) addr.Module { return from.Module.Outer(t.Shared) }

// Admits reports whether an instance of the target's block has the literal
// keys that the references name.
func (t Target) Admits(instance addr.Instance) bool {
	if t.Key != "" && instance.Key != "" && t.Key != instance.Key {
		return false
	}
	if t.ModuleKeys == nil {
		return true
	}
	depth := 0
	for step := range instance.Module.Steps() {
		if key, ok := t.ModuleKeys[depth]; ok && key != step.Key {
			return false
		}
		depth++
	}
	return true
}

// Changes returns the changing instances that the target can mean to the
// referrer at from, in the order of their addresses. Do not modify the result.
func (g *Graph) Changes(from addr.Instance, target Target) []*plan.Change {
	pool := Inside(g.changing[target.Block], target.Within(from), func(c *plan.Change) addr.Instance { return c.Address })
	if target.Key == "" && target.ModuleKeys == nil {
		return pool
	}
	var admitted []*plan.Change
	for _, change := range pool {
		if target.Admits(change.Address) {
			admitted = append(admitted, change)
		}
	}
	return admitted
}

func changingInstances(p *plan.Plan) map[*plan.Block][]*plan.Change {
	changing := map[*plan.Block][]*plan.Change{}
	for _, change := range p.Resources {
		if block := p.Block(change.Address); block != nil && !change.LeavesAlone() && change.Deposed == "" {
			changing[block] = append(changing[block], change)
		}
	}
	return changing
}

// Inside returns the instances that are inside a module instance. They must be
// one block's, in the order of their addresses.
func Inside[T any](instances []T, module addr.Module, addressOf func(T) addr.Instance) []T {
	if module == "" {
		return instances
	}
	order := func(i int) int {
		instance := addressOf(instances[i])
		if module.Contains(instance.Module) {
			return 0
		}
		return addr.Compare(instance.Text, string(module))
	}
	start := sort.Search(len(instances), func(i int) bool { return order(i) >= 0 })
	// A module's instance seldom has many, so their end is sought nearby first.
	most := 2
	for start+most < len(instances) && order(start+most) == 0 {
		most *= 8
	}
	length := sort.Search(min(most, len(instances)-start), func(i int) bool { return order(start+i) > 0 })
	return instances[start : start+length]
}

// Feed is an upstream value that is not known until apply.
type Feed struct {
	Change *plan.Change
	// Attribute is empty where the reference names none.
	Attribute plan.Path
}

// feedsPerTarget bounds the work where a block has thousands of instances.
const feedsPerTarget = 16

// Unknowns returns the unknown values in reach of the referrer at from: at
// most 16 instances of each block.
func (g *Graph) Unknowns(from addr.Instance, reach *Reach) []Feed {
	var feeds []Feed
	for _, target := range reach.Targets {
		changes := g.Changes(from, target)
		for _, change := range changes[:min(len(changes), feedsPerTarget)] {
			if change.HasUnknowns() && change.AfterAt(target.Attribute).HasUnknown() {
				feeds = append(feeds, Feed{change, target.Attribute})
			}
		}
	}
	return feeds
}
