// Package cause owns tracing each change to its root causes.
//
// A change is split into edits. Each kind of evidence, strongest first, then
// explains the edits that are still open: by a link to a change upstream, or as
// a root. Following the links gives every change its causes, one of which owns it.
package cause

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// evidence lists the kinds of evidence, strongest first. Each has a file.
func evidence() []func(*Search) {
	return []func(*Search){
		(*Search).byStatement,
		(*Search).byDrift,
		(*Search).byIndexShift,
		(*Search).byRename,
		(*Search).byUnknownValue,
		(*Search).byDeferredRead,
		(*Search).byTrigger,
		(*Search).byHiddenEdit,
		(*Search).byCopiedValue,
		(*Search).byLookup,
		(*Search).byVariable,
		(*Search).byShiftedList,
		(*Search).byDefaultTags,
		(*Search).byModuleUpgrade,
		(*Search).byFirstCreation,
		(*Search).byExistence,
		(*Search).byIdenticalEdit,
		(*Search).bySharedValue,
		(*Search).byChangedArgument,
		(*Search).byEveryInstance,
		(*Search).byDependency,
	}
}

// Search finds the causes in one plan.
type Search struct {
	plan *prepared.Plan
	// observed has a node for each of the plan's changes that is a resource, an
	// invocation or drift. Finish sorts them into nodes and drifted.
	observed       []*node
	nodes, drifted []*node
	byEntry        map[*plan.Change]*node
	roots          map[rootKey]*root
	shifts         []shift

	state    stateIndex
	blocks   map[string]*plan.Block
	changing map[*plan.Block][]*node
	pools    map[poolKey]*pool
	sources  map[sourcesKey]*sources
	users    map[string][]use
	held     map[heldKey]bool
}

// NewSearch starts a search in p.
func NewSearch(p *prepared.Plan) *Search {
	return &Search{
		plan: p, observed: make([]*node, len(p.Changes)),
		roots: map[rootKey]*root{}, pools: map[poolKey]*pool{},
		sources: map[sourcesKey]*sources{}, held: map[heldKey]bool{},
	}
}

// Observe takes in the values of the plan's i-th change. It may run
// concurrently for different changes.
func (s *Search) Observe(i int, before, after *plan.Value) {
	if change := s.plan.Changes[i]; change.Shown.Subject != report.Output {
		s.observed[i] = newNode(change, before, after)
	}
}

// Finish fills in the plan's groups, and each change's causes and links.
func (s *Search) Finish() {
	s.index()
	for _, explain := range evidence() {
		explain(s)
	}
	s.mergePrivateEdits()
	s.resolve()
	s.markProbablyUnchanged()
	s.markDriftNoise()
	s.publish()
}

func (s *Search) index() {
	s.byEntry = make(map[*plan.Change]*node, len(s.observed))
	s.changing = map[*plan.Block][]*node{}
	for _, n := range s.observed {
		switch {
		case n == nil:
			continue
		case n.Shown.Subject == report.Drift:
			s.drifted = append(s.drifted, n)
		default:
			s.nodes = append(s.nodes, n)
			if !n.Entry.LeavesAlone() && n.Entry.Deposed == "" {
				s.changing[n.Block] = append(s.changing[n.Block], n)
			}
		}
		s.byEntry[n.Entry] = n
	}
	s.blocks = map[string]*plan.Block{}
	for module := range s.plan.Root.All() {
		for _, block := range module.Blocks {
			s.blocks[block.Address] = block
		}
	}
	s.indexState()
}
