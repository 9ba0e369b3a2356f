package trace

import (
	"slices"

	"planreview/analysis/internal/plan"
)

// poolKey names the instances of a block inside one module instance.
type poolKey struct {
	block  *plan.Block
	within string
}

// Within returns the module instance that the referrer at from shares with the
// target. It is empty for the root.
func (t Target) Within(from plan.Address) string {
	within, depth := "", 0
	for step := range plan.ModuleSteps(from.Module) {
		if depth++; depth > t.Shared {
			break
		}
		within = step.Instance
	}
	return within
}

// Admits reports whether an instance of the target's block has the literal
// keys that the references name.
func (t Target) Admits(instance plan.Address) bool {
	if t.Key != "" && instance.Key != "" && t.Key != instance.Key {
		return false
	}
	if t.ModuleKeys == nil {
		return true
	}
	depth := 0
	for step := range plan.ModuleSteps(instance.Module) {
		if key, ok := t.ModuleKeys[depth]; ok && key != step.Key {
			return false
		}
		depth++
	}
	return true
}

// Changes returns the changing instances that the target can mean to the
// referrer at from, in the order of their addresses. Do not modify the result.
func (t *Tracer) Changes(from plan.Address, target Target) []*plan.Change {
	if t.pools == nil {
		t.fillPools()
	}
	pool := t.pools[poolKey{target.Block, target.Within(from)}]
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

func (t *Tracer) fillPools() {
	t.pools = map[poolKey][]*plan.Change{}
	for _, change := range t.plan.Resources {
		block := t.plan.Block(change.Address)
		if block == nil || change.LeavesAlone() || change.Deposed != "" {
			continue
		}
		t.pools[poolKey{block, ""}] = append(t.pools[poolKey{block, ""}], change)
		for step := range plan.ModuleSteps(change.Address.Module) {
			key := poolKey{block, step.Instance}
			t.pools[key] = append(t.pools[key], change)
		}
	}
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
func (t *Tracer) Unknowns(from plan.Address, reach *Reach) []Feed {
	var feeds []Feed
	for _, target := range reach.Targets {
		changes := t.Changes(from, target)
		for change := range slices.Values(changes[:min(len(changes), feedsPerTarget)]) {
			if change.HasUnknowns() && change.After().At(target.Attribute).HasUnknown() {
				feeds = append(feeds, Feed{change, target.Attribute})
			}
		}
	}
	return feeds
}
