package secret

import "planreview/analysis/internal/plan"

// readCopies looks at an entry's unmarked strings that hold a known secret.
// Their checksums are secrets too. So is what stood in the secret's place before
// it was rotated, which the plan may mark nowhere.
func (c *collector) readCopies(scratch *plan.Scratch, entry *plan.Change) {
	old, planned := entry.Spelling()
	if len(planned) <= len("null") {
		planned = old
	}
	if !entry.Matters() || len(c.index.find(planned, layer{})) <= c.markedStrings[entry] {
		return
	}
	before, after := c.markedValues(scratch, entry)
	c.lock.Lock()
	defer c.lock.Unlock()
	c.suspects[entry] = true
	c.policy.Learn(c.found, before, originOf(entry))
	for _, v := range []*plan.Value{before, after} {
		for leaf := range v.Scalars() {
			if !leaf.Sensitive && c.Find(leaf.Text) != nil {
				c.found.summed = append(c.found.summed, string(leaf.Text))
			}
		}
	}
	for old, planned := range counterparts(before, after) {
		if old.Kind == plan.String && !old.Sensitive && old.Text != planned.Text && c.readPredecessors(string(old.Text), string(planned.Text)) {
			c.found.summed = append(c.found.summed, string(old.Text))
		}
	}
}
