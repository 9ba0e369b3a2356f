package graph

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// View is a plan's changes with all that is claimed about them so far. It
// remembers its answers, so it is not safe for concurrent use.
type View struct {
	Plan *prepared.Plan
	// Trials is set where the old code is known.
	Trials *whatif.Trials
	// Changes has one for each resource change and invocation, in the plan's order.
	Changes []*Change

	byEntry      map[*plan.Change]*Change
	blocks       map[addr.Block]*plan.Block
	changing     map[*plan.Block][]*Change
	pools        map[place]*pool
	sources      map[sourcesKey]*Sources
	dependencies map[dependent][]refgraph.Target
	deleted      *deletedIndex
	state        stateIndex
	users        userIndex
	// evaluators holds one for each variable that was asked about.
	evaluators map[string]*eval.Evaluator

	causes map[Key]*Cause
	// entries lists the causes that are entries of each variable.
	entries map[string][]*Cause
}

// NewView indexes the changes of a plan.
func NewView(p *prepared.Plan, r *whatif.Trials, changes []*Change) *View {
	v := &View{
		Plan: p, Trials: r, Changes: changes, byEntry: make(map[*plan.Change]*Change, len(changes)),
		blocks: map[addr.Block]*plan.Block{}, changing: map[*plan.Block][]*Change{}, pools: map[place]*pool{},
		sources: map[sourcesKey]*Sources{}, causes: map[Key]*Cause{}, entries: map[string][]*Cause{},
		evaluators: map[string]*eval.Evaluator{}, dependencies: map[dependent][]refgraph.Target{},
	}
	for _, c := range changes {
		v.byEntry[c.Entry] = c
		if !c.Entry.LeavesAlone() && c.Entry.Deposed == "" {
			v.changing[c.Block] = append(v.changing[c.Block], c)
		}
	}
	for module := range p.Root.All() {
		for _, block := range module.Blocks {
			v.blocks[block.Address] = block
		}
	}
	v.indexState()
	return v
}

// ChangeOf returns the change of an entry, or nil for a no-op.
func (v *View) ChangeOf(entry *plan.Change) *Change { return v.byEntry[entry] }

// Drift splits an entry of drift into edits, on demand: most is never asked for.
func (v *View) Drift(entry *plan.Change) *Change {
	if v.byEntry[entry] == nil {
		change := v.Plan.ChangeOf(entry)
		before, after, giveBack := v.Plan.Borrow(entry)
		defer giveBack()
		v.byEntry[entry] = NewChange(v.Plan, change, delta.Compare(v.Plan, change, before, after))
	}
	return v.byEntry[entry]
}

// Between splits any two values of c's object into edits, which are not recorded.
func (v *View) Between(c *Change, old, planned *plan.Value) []*AttrChange {
	return Split(v.Plan, &Change{Change: c.Change}, delta.Compare(v.Plan, c.Change, old, planned))
}

// Block returns the block at an address, or nil.
func (v *View) Block(address addr.Block) *plan.Block { return v.blocks[address] }

// Blocks returns every block, in the order of the addresses.
func (v *View) Blocks() []*plan.Block {
	return slices.SortedFunc(maps.Values(v.blocks), func(a, b *plan.Block) int { return cmp.Compare(a.Address, b.Address) })
}

// Edits yields the edits that pass a test, which is made just before each is yielded.
func (v *View) Edits(passes func(*AttrChange) bool) iter.Seq[*AttrChange] {
	return func(yield func(*AttrChange) bool) {
		for _, c := range v.Changes {
			for _, e := range c.Edits {
				if passes(e) && !yield(e) {
					return
				}
			}
		}
	}
}

// OpenValues yields the edits that pass [AttrChange.IsOpenValue].
func (v *View) OpenValues() iter.Seq[*AttrChange] {
	return v.Edits((*AttrChange).IsOpenValue)
}

// OpenWholes yields the changes with one of the actions that nothing explains yet.
func (v *View) OpenWholes(actions ...report.Action) iter.Seq[*AttrChange] {
	return v.Edits(func(e *AttrChange) bool {
		return e == e.Change.Whole && !e.IsExplained() && slices.Contains(actions, e.Change.Shown.Action)
	})
}

// CausedBy yields the edits that a cause of one of the kinds explains directly,
// less those that the provider may have made.
func (v *View) CausedBy(kinds ...report.CauseKind) iter.Seq[*AttrChange] {
	return v.Edits(func(e *AttrChange) bool {
		cause := e.Cause()
		return cause != nil && !e.MaybeProviderSet && slices.Contains(kinds, cause.Kind)
	})
}
