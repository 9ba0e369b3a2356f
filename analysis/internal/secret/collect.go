package secret

import (
	"runtime"
	"slices"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Collect gathers the secrets of p, to which any source must already be
// applied, and those that it has [Received] from other plans.
func Collect(p *plan.Plan, received ...plan.Text) *Masker {
	return collect(p, currentFor(p), received)
}

func collect(p *plan.Plan, by policy, received []plan.Text) *Masker {
	allowance := p.Allowance()
	c := collector{
		Masker: &Masker{
			plan: p, policy: by, index: newIndex(nil, allowance), covered: map[*plan.Value]bool{},
			suspects: map[*plan.Change]bool{}, marked: map[string]*plan.Change{}, spans: map[string][]*plan.Span{},
		},
		found:       newSpellings(allowance),
		secretExprs: map[*plan.Expr]bool{}, markedStrings: map[*plan.Change]int{},
	}
	for _, entry := range p.Resources {
		if entry.Deposed == "" && entry.HasMarks() {
			c.marked[entry.Address.Text] = entry
		}
	}
	c.eachEntry(c.readEntry)
	c.readState()
	c.readConfiguration()
	for _, text := range received {
		by.learnSecret(c.found, string(text))
	}
	c.reindex()
	if len(c.index.patterns) > 0 {
		c.eachEntry(c.readCopies)
		c.reindex()
	}
	if len(c.found.summed) > 0 {
		c.index.sums = checksumsOf(c.found.summed)
	}
	return c.Masker
}

// collector holds what is only needed while a masker is being made.
type collector struct {
	*Masker
	// lock guards all that entries are read into.
	lock        sync.Mutex
	found       *spellings
	secretExprs map[*plan.Expr]bool
	// markedStrings counts the long secrets that are marked in each new value.
	markedStrings map[*plan.Change]int
}

// reindex moves the patterns found since the last time into the index.
func (c *collector) reindex() {
	if len(c.found.patterns) > 0 {
		c.index, c.found.patterns = newIndex(append(c.found.patterns, c.index.patterns...), c.index.allowance), nil
	}
}

// eachEntry reads all entries, on all processors.
func (c *collector) eachEntry(read func(*plan.Change)) {
	const leastShare = 256
	entries := slices.Concat(c.plan.Resources, c.plan.Invocations, c.plan.Outputs, c.plan.Drift)
	var readers sync.WaitGroup
	for share := range slices.Chunk(entries, max(leastShare, len(entries)/runtime.GOMAXPROCS(0)+1)) {
		readers.Go(func() {
			for _, entry := range share {
				read(entry)
			}
		})
	}
	readers.Wait()
}

func (c *collector) readEntry(entry *plan.Change) {
	old, planned := entry.Spelling()
	mayHold := c.policy.mayHold(entry.Type, planned) || old != planned && c.policy.mayHold(entry.Type, old)
	if !mayHold && c.marked[entry.Address.Text] == nil && !entry.HasMarks() && !c.isSensitiveOutput(entry) {
		return
	}
	before, after := c.markedValues(entry)
	defer plan.Recycle(before, after)
	c.lock.Lock()
	defer c.lock.Unlock()
	c.suspects[entry] = true
	from := origin{resourceType: entry.Type, mayHold: mayHold}
	c.policy.learn(c.found, before, from)
	c.policy.learn(c.found, after, from)
	for leaf := range after.Scalars() {
		if leaf.Sensitive && len(leaf.Text) >= shortest && c.found.known[string(leaf.Text)] {
			c.markedStrings[entry]++
		}
	}
	if block := c.plan.Block(entry.Address); block != nil {
		c.markArguments(block.Module, block.Arguments, after, false)
	}
}

func (c *collector) readState() {
	for _, output := range c.plan.StateOutputs {
		c.policy.learn(c.found, output, origin{})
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
		mayHold := !planned[address.Text] && c.policy.mayHold(address.Type(), stored.Spelling())
		if !mayHold && (!stored.HasMarks() || c.marked[address.Text] != nil && planned[address.Text]) {
			continue
		}
		values := stored.Values()
		c.policy.markObject(address.Type(), values)
		c.policy.learn(c.found, values, origin{resourceType: address.Type(), mayHold: mayHold})
		c.cover(earlierReads[address.Text], func(earlier *plan.Value) { copyMarks(values, earlier) })
	}
	for address, earlier := range earlierReads {
		resourceType := addr.Parse(address).Type()
		marked := c.cover(earlier, func(v *plan.Value) { c.policy.markObject(resourceType, v) })
		c.policy.learn(c.found, marked, origin{resourceType: resourceType, mayHold: true})
	}
}
