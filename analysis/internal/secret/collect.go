package secret

import (
	"runtime"
	"slices"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Collect gathers the secrets of p, to which any source must already be
// applied. It also marks the secrets among p's variables, defaults, constants
// and earlier reads as sensitive.
func Collect(p *plan.Plan) *Masker {
	c := collector{
		Masker: &Masker{
			plan: p, names: names{broad: !p.RecordsMarks()},
			suspects: map[*plan.Change]bool{}, marked: map[string]*plan.Change{}, spans: map[string][]*plan.Span{},
		},
		found:       &spellings{known: map[string]bool{}},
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
	for _, text := range p.Received {
		c.found.add(string(text))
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
		c.index, c.found.patterns = newIndex(append(c.found.patterns, c.index.patterns...)), nil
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
	isNamed := c.mayBeNamed(entry.Type, planned) || old != planned && c.mayBeNamed(entry.Type, old)
	if !isNamed && c.marked[entry.Address.Text] == nil && !entry.HasMarks() && !c.isSensitiveOutput(entry) {
		return
	}
	before, after := c.markedValues(entry)
	defer plan.Recycle(before, after)
	c.lock.Lock()
	defer c.lock.Unlock()
	c.suspects[entry] = true
	c.readValue(before, isNamed)
	c.readValue(after, isNamed)
	for leaf := range after.Scalars() {
		if leaf.Sensitive && len(leaf.Text) >= shortest {
			c.markedStrings[entry]++
		}
	}
	if block := c.plan.Block(entry.Address); block != nil {
		c.markArguments(block.Module, block.Arguments, after, false)
	}
}

func (c *collector) mayBeNamed(resourceType, json string) bool {
	return c.names.broad && secretAttribute(resourceType) != "" || c.names.mayOccur(json) || mayHoldSetting(json)
}

func (c *collector) readValue(v *plan.Value, isNamed bool) {
	c.found.addSensitive(v)
	if isNamed {
		for leaf := range v.Scalars() {
			c.found.addEmbedded(leaf, c.names)
		}
	}
}

func (c *collector) readState() {
	for _, output := range c.plan.StateOutputs {
		c.found.addSensitive(output)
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
		isNamed := !planned[address.Text] && c.mayBeNamed(address.Type(), stored.Spelling())
		if !isNamed && (!stored.HasMarks() || c.marked[address.Text] != nil && planned[address.Text]) {
			continue
		}
		values := stored.Values()
		c.markObject(address.Type(), values)
		c.readValue(values, isNamed)
		copyMarks(values, earlierReads[address.Text])
	}
	for address, values := range earlierReads {
		c.markObject(addr.Parse(address).Type(), values)
		c.readValue(values, true)
	}
}
