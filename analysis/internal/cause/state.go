package cause

import (
	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// stateIndex answers what existed before the plan.
type stateIndex struct {
	// modules holds the module instances that have a managed object.
	modules map[string]bool
	// surviving holds the module instances in which some object remains.
	surviving map[string]bool
	// lookupBlocks holds each module's data blocks that look something up.
	lookupBlocks map[*plan.Module][]*plan.Block
	// lookups holds the data sources that were read while planning.
	lookups map[poolKey][]*lookup
	// count holds the number of objects of each block.
	count map[*plan.Block]int
	// instances holds a few objects of each block.
	instances map[*plan.Block][]*plan.Change
}

// lookup is a data source with its result.
type lookup struct {
	*plan.Stored
	block  *plan.Block
	values *plan.Value
}

func (l *lookup) result() *plan.Value {
	if l.values == nil {
		l.values = l.Values()
	}
	return l.values
}

// instancesSampled is how many objects of a block are asked what they hold.
const instancesSampled = 8

func (s *Search) indexState() {
	s.state = stateIndex{
		modules: map[string]bool{}, count: map[*plan.Block]int{}, surviving: map[string]bool{},
		lookupBlocks: map[*plan.Module][]*plan.Block{},
		lookups:      map[poolKey][]*lookup{}, instances: map[*plan.Block][]*plan.Change{},
	}
	live := make(map[string]*node, len(s.nodes))
	for _, n := range s.nodes {
		if n.Entry.Deposed == "" {
			live[n.address().Text] = n
		}
	}
	for _, stored := range s.plan.State {
		if n := live[stored.Address.Text]; n != nil && stored.Deposed == "" {
			n.dependsOn = stored.DependsOn
		} else if stored.Address.IsData() {
			s.indexLookup(stored)
		}
	}
	for _, entry := range s.plan.Resources {
		if n := s.byEntry[entry]; !entry.Address.IsData() && (n == nil || !n.does(report.Create) || n.Drift != nil) {
			s.indexObject(entry)
		}
		if !entry.Actions.Delete() {
			markModules(s.state.surviving, string(entry.Address.Module))
		}
	}
}

func (s *Search) indexLookup(stored *plan.Stored) {
	block := s.plan.Block(stored.Address)
	if block == nil {
		return
	}
	found := &lookup{Stored: stored, block: block}
	add := func(within string) {
		key := poolKey{block: block, within: within}
		s.state.lookups[key] = append(s.state.lookups[key], found)
	}
	if len(s.state.lookups[poolKey{block: block}]) == 0 && !renders(block) {
		s.state.lookupBlocks[block.Module] = append(s.state.lookupBlocks[block.Module], block)
	}
	add("")
	for step := range stored.Address.Module.Steps() {
		add(string(step.Instance))
	}
}

func (s *Search) indexObject(entry *plan.Change) {
	markModules(s.state.modules, string(entry.Address.Module))
	block := s.plan.Block(entry.Address)
	s.state.count[block]++
	if len(s.state.instances[block]) < instancesSampled {
		s.state.instances[block] = append(s.state.instances[block], entry)
	}
}

// markModules adds a module instance and those around it to a set.
func markModules(set map[string]bool, instance string) {
	if !set[instance] {
		set[""] = true
		for step := range addr.Module(instance).Steps() {
			set[string(step.Instance)] = true
		}
	}
}

// existed reports whether n's block had any object.
func (s *Search) existed(n *node) bool { return s.state.count[n.Block] > 0 }

// isFirstCreation reports whether the plan starts from nothing.
func (s *Search) isFirstCreation() bool { return !s.state.modules[""] }
