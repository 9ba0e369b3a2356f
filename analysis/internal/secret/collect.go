package secret

import (
	"iter"
	"slices"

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
		found: newSpellings(), secretExprs: map[*plan.Expr]bool{},
	}
	for _, entry := range p.Resources {
		if entry.Deposed == "" && entry.HasMarks() {
			c.marked[entry.Address.Text] = entry
		}
	}
	for entry := range c.entries() {
		c.readEntry(entry)
	}
	c.readState()
	c.readConfiguration()
	c.index = newIndex(slices.Clone(c.found.patterns))
	c.readCopies()
	return c.Masker
}

// collector holds what is only needed while a masker is being made.
type collector struct {
	*Masker
	found       *spellings
	secretExprs map[*plan.Expr]bool
}

func (m *Masker) entries() iter.Seq[*plan.Change] {
	return slices.Values(slices.Concat(m.plan.Resources, m.plan.Invocations, m.plan.Outputs, m.plan.Drift))
}

func (c *collector) readEntry(entry *plan.Change) {
	old, planned := entry.Spelling()
	isNamed := c.mayBeNamed(entry.Type, planned) || old != planned && c.mayBeNamed(entry.Type, old)
	if !isNamed && !entry.HasMarks() && c.marked[entry.Address.Text] == nil && !c.isSensitiveOutput(entry) {
		return
	}
	c.suspects[entry] = true
	before, after := c.Values(entry)
	c.readValue(before, isNamed)
	c.readValue(after, isNamed)
	if block := c.plan.Block(entry.Address); block != nil {
		c.markArguments(block.Module, block.Arguments, after)
	}
}

func (c *collector) mayBeNamed(resourceType, json string) bool {
	return c.names.broad && secretAttribute(resourceType) != "" || c.names.mayOccur(json)
}

func (c *collector) readValue(v *plan.Value, isNamed bool) {
	c.found.addSensitive(v)
	if isNamed {
		for leaf := range v.Scalars() {
			c.found.addEmbedded(leaf)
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
		c.markObject(plan.ParseAddress(address).Type(), values)
		c.readValue(values, true)
	}
}
