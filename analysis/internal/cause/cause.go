// Package cause owns tracing each change to its root causes.
//
// A change is split into edits. Each kind of evidence, strongest first, then
// explains the edits that are still open: by a link to a change upstream, or as
// a root. Following the links gives every change its causes, one of which owns it.
package cause

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
)

// evidence lists the kinds of evidence, strongest first. Each has a file. Texts
// are split once whole copies of them have been looked for.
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
		(*Search).splitDocuments,
		(*Search).byLookup,
		(*Search).byVariable,
		(*Search).byComputedValue,
		(*Search).byVariableCount,
		(*Search).byShiftedList,
		(*Search).byDefaultTags,
		(*Search).byModuleUpgrade,
		(*Search).byFirstCreation,
		(*Search).byExistence,
		(*Search).bySwap,
		(*Search).byCollectionEntry,
		(*Search).byCountedValue,
		(*Search).byIdenticalEdit,
		(*Search).bySharedValue,
		(*Search).byChangedArgument,
		(*Search).byEveryInstance,
		(*Search).byEveryUser,
		(*Search).byDependency,
	}
}

// Search finds the causes in one plan.
type Search struct {
	plan *prepared.Plan
	// nodes has one for each resource change and invocation.
	nodes   []*node
	byEntry map[*plan.Change]*node
	roots   map[rootKey]*root
	shifts  []shift

	state     stateIndex
	blocks    map[string]*plan.Block
	changing  map[*plan.Block][]*node
	pools     map[poolKey]*pool
	sources   map[sourcesKey]*sources
	deleted   deletedIndex
	variables map[string]variable
	mentions  map[*plan.Module]map[string][]use
	users     map[string][]use
	held      map[heldKey]bool
}

// NewSearch starts a search in p.
func NewSearch(p *prepared.Plan) *Search {
	return &Search{
		plan: p, nodes: make([]*node, len(p.Planned())),
		roots: map[rootKey]*root{}, pools: map[poolKey]*pool{},
		sources: map[sourcesKey]*sources{}, held: map[heldKey]bool{},
		mentions: map[*plan.Module]map[string][]use{},
	}
}

// Observe takes in the values of the i-th of the plan's planned changes. It may
// run concurrently for different changes.
func (s *Search) Observe(i int, before, after *plan.Value) {
	s.nodes[i] = newNode(s.plan.Changes[i], before, after)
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
	s.publish()
}

func (s *Search) index() {
	s.byEntry = make(map[*plan.Change]*node, len(s.nodes))
	s.changing = map[*plan.Block][]*node{}
	for _, n := range s.nodes {
		s.byEntry[n.Entry] = n
		if !n.Entry.LeavesAlone() && n.Entry.Deposed == "" {
			s.changing[n.Block] = append(s.changing[n.Block], n)
		}
	}
	s.blocks = map[string]*plan.Block{}
	for module := range s.plan.Root.All() {
		for _, block := range module.Blocks {
			s.blocks[string(block.Address)] = block
		}
	}
	s.variables = map[string]variable{}
	for name, value := range s.plan.Variables {
		s.variables[name] = newVariable(name, value)
	}
	s.indexState()
	s.deleted = s.indexDeleted()
}
