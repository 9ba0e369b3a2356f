// Package rule owns what all rules share: the shape of a rule, the plan and the
// changes as a rule sees them, and the search for the value that feeds a hazard.
package rule

import (
	"iter"
	"slices"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// Rule is one check. It has either OnChange or OnPlan.
type Rule struct {
	Name string
	Kind report.FindingKind
	// OnChange judges one change by itself, and returns nil if it finds nothing.
	// It runs for every change, so it must look at the type and the action
	// before it asks for values.
	OnChange func(*Change) *report.Finding
	// JudgesDrift is set where OnChange also fits what was done outside Terraform.
	JudgesDrift bool
	// OnPlan judges the plan as a whole, or changes in relation to one another.
	OnPlan func(*Plan) []*report.Finding
}

// Plan is the plan under inspection. It is not safe for concurrent use.
type Plan struct {
	*prepared.Plan
	// Evaluator computes expressions. Without a source it knows only constants.
	Evaluator *eval.Evaluator

	managed  []Change
	suspects map[suspectKey][]Source
	reaches  map[suspectKey][2][]*refgraph.Reach
	relevant map[string]bool
	facts    map[string]*provider.Facts
	relations
	*shared
}

// shared is what a plan has in common with those from [Plan.Apart].
type shared struct {
	missesSource sync.Once
	held         heldValues
}

// NewPlan wraps a plan whose causes have been found.
func NewPlan(prepared *prepared.Plan) *Plan {
	p := &Plan{Plan: prepared, Evaluator: eval.Estimating(prepared.Plan), suspects: map[suspectKey][]Source{}}
	p.facts, p.reaches = map[string]*provider.Facts{}, map[suspectKey][2][]*refgraph.Reach{}
	p.shared = &shared{held: heldValues{byCloud: map[string]map[plan.Text][]holding{}}}
	p.managed = make([]Change, 0, len(p.Changes))
	for _, c := range p.Changes {
		if c.Shown.Subject == report.Resource && !c.Entry.Address.IsData() && c.Shown.Deferred == "" && !c.Entry.LeavesAlone() {
			p.managed = append(p.managed, Change{Change: c, Plan: p})
		}
	}
	return p
}

// Apart returns the same plan for use on another goroutine.
func (p *Plan) Apart() *Plan {
	other := NewPlan(p.Plan)
	other.shared = p.shared
	return other
}

// Managed yields the changes that this apply makes to managed objects. It drops
// the values of each afterwards, since a large plan does not fit in memory parsed.
func (p *Plan) Managed() iter.Seq[*Change] { return p.ManagedIn(nil) }

// ManagedIn is [Plan.Managed] for a caller that keeps no value beyond its change.
func (p *Plan) ManagedIn(scratch *plan.Scratch) iter.Seq[*Change] {
	return func(yield func(*Change) bool) {
		for i := range p.managed {
			c := &p.managed[i]
			scratch.Reset()
			c.scratch = scratch
			more := yield(c)
			if c.scratch, c.before, c.after, c.edits, c.signs = nil, nil, nil, nil, nil; !more {
				return
			}
		}
	}
}

// Resource returns the change to the live object at an address, or nil.
func (p *Plan) Resource(address string) *Change {
	at, _ := slices.BinarySearchFunc(p.Resources, address, func(entry *plan.Change, address string) int {
		return addr.Compare(entry.Address.Text, address)
	})
	for ; at < len(p.Resources) && p.Resources[at].Address.Text == address; at++ {
		if c := p.ChangeOf(p.Resources[at]); c != nil && c.Entry.Deposed == "" {
			return p.Inspect(c)
		}
	}
	return nil
}

// Inspect wraps one of the plan's changes.
func (p *Plan) Inspect(c *prepared.Change) *Change { return &Change{Change: c, Plan: p} }

// MissSource records that a verdict would be firmer with the source.
func (p *Plan) MissSource() {
	if p.Source == nil {
		p.missesSource.Do(func() { p.Unit.SourceWouldHelp = true })
	}
}
