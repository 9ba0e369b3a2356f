package secret

import (
	"strings"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
)

// Collect gathers the secrets of p, to which any source must already be applied.
func Collect(p *plan.Plan) *Masker {
	return CollectAll([]Unit{{New: Version{Plan: p, Graph: refgraph.New(p)}}})[0]
}

// CollectAll returns a masker for each unit. All of them find the secrets of all
// the plans, since one unit's secret reaches another by routes that no plan shows.
func CollectAll(units []Unit) []*Masker { return collect(units, currentFor) }

// CollectBy gathers what another policy counts as the secrets of p.
func CollectBy(p *plan.Plan, by Policy) *Masker {
	return collect([]Unit{{New: Version{Plan: p}}}, func(*plan.Plan) Policy { return by })[0]
}

func collect(units []Unit, policyFor func(*plan.Plan) Policy) []*Masker {
	all := make([]*collector, len(units))
	parallel.Each(len(all), func(i int) {
		p := units[i].New.Plan
		if all[i] = read(p, policyFor(p)); units[i].New.Graph != nil {
			all[i].readCode(units[i])
		}
	})
	shared := shareIndex(all, index{})
	if shared.buckets != nil {
		parallel.Each(len(all), func(i int) {
			all[i].eachEntry((*share).readCopies)
			all[i].readRotated()
		})
		shareIndex(all, shared)
	}
	var summed []string
	for _, c := range all {
		summed = append(summed, c.found.summed...)
	}
	var sums checksums
	if len(summed) > 0 {
		sums = checksumsOf(summed)
	}
	maskers := make([]*Masker, len(all))
	for i, c := range all {
		c.index.sums, maskers[i] = sums, c.Masker
		c.coverComputed()
	}
	return maskers
}

// read finds the secrets that p has by itself.
func read(p *plan.Plan, by Policy) *collector {
	allowance := p.Allowance()
	c := &collector{
		Masker: &Masker{
			plan: p, policy: by, index: newIndex(nil, allowance), covered: map[*plan.Value]bool{},
			suspects: map[*plan.Change]bool{}, marked: map[string]*plan.Change{},
		},
		found:       newSpellings(allowance),
		secretExprs: map[*plan.Expr]bool{}, markedStrings: map[*plan.Change]int{},
		places: newMarkedPlaces(),
	}
	for _, entry := range p.Resources {
		if entry.Deposed == "" && entry.HasMarks() {
			c.marked[entry.Address.Text] = entry
		}
	}
	c.eachEntry((*share).readEntry)
	c.readState()
	c.readConfiguration()
	return c
}

// collector holds what is only needed while a masker is being made.
type collector struct {
	*Masker
	// lock guards what the shares note of the code.
	lock        sync.Mutex
	found       *Spellings
	secretExprs map[*plan.Expr]bool
	// markedStrings counts the long secrets that are marked in each new value.
	markedStrings map[*plan.Change]int
	places        markedPlaces
}

// shareIndex moves the patterns found since the last time into one index for all.
func shareIndex(all []*collector, shared index) index {
	var added patterns
	for _, c := range all {
		added, c.found.patterns = append(added, c.found.patterns...), nil
	}
	shared.add(added)
	for _, c := range all {
		c.index = shared
		c.index.allowance = c.found.allowance
	}
	return shared
}

func originOf(entry *plan.Change) Origin {
	if name, isOutput := strings.CutPrefix(entry.Address.Text, "output."); isOutput {
		return Origin{Name: name}
	}
	return Origin{ResourceType: entry.Type}
}

func (c *collector) readState() {
	for name, output := range c.plan.StateOutputs {
		c.policy.Learn(c.found, output, Origin{Name: name})
	}
	// An object that has an entry was read as that entry's old value.
	planned := make(map[string]bool, len(c.plan.Resources))
	for _, entry := range c.plan.Resources {
		planned[entry.Address.Text] = !entry.Address.IsData()
	}
	var earlierReads map[string]*plan.Value
	if c.plan.Source != nil {
		earlierReads = c.plan.Source.EarlierReads
	}
	for _, stored := range c.plan.State {
		address := stored.Address
		mayHold := !planned[address.Text] && c.policy.MayHold(address.Type(), stored.Spelling())
		if !mayHold && (!stored.HasMarks() || c.marked[address.Text] != nil && planned[address.Text]) {
			continue
		}
		values := stored.Values()
		c.policy.MarkObject(address.Type(), values)
		c.places.note(address.Block(), values)
		c.policy.Learn(c.found, values, Origin{ResourceType: address.Type(), MayHold: mayHold})
		c.cover(earlierReads[address.Text], func(earlier *plan.Value) { copyMarks(values, earlier) })
	}
	for address, earlier := range earlierReads {
		resourceType := addr.Parse(address).Type()
		marked := c.cover(earlier, func(v *plan.Value) { c.policy.MarkObject(resourceType, v) })
		c.policy.Learn(c.found, marked, Origin{ResourceType: resourceType, MayHold: true})
	}
}
