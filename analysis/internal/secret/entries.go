package secret

import (
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
)

// shareSize is fixed, so that the number of processors decides nothing.
const shareSize = 256

// share reads some of a plan's entries beside the others. It keeps what it finds apart until all are done.
type share struct {
	*collector
	scratch       *plan.Scratch
	found         *Spellings
	places        markedPlaces
	suspected     []*plan.Change
	markedStrings map[*plan.Change]int
}

// eachEntry reads all entries, on all processors. The resources tell what is plain in the rest.
func (c *collector) eachEntry(read func(*share, *plan.Change)) {
	rest := slices.Concat(c.plan.Invocations, c.plan.Outputs, c.plan.Drift)
	for _, entry := range c.plan.Resources {
		if computed := c.plan.ComputedOf(entry); computed != nil {
			rest = append(rest, computed.Open, computed.Expected)
		}
	}
	for _, entries := range [][]*plan.Change{c.plan.Resources, rest} {
		shares := make([]*share, (len(entries)+shareSize-1)/shareSize)
		parallel.With(len(shares), func(scratch *plan.Scratch, i int) {
			shares[i] = &share{c, scratch, c.found.part(), newMarkedPlaces(), nil, map[*plan.Change]int{}}
			for _, entry := range entries[i*shareSize : min(len(entries), (i+1)*shareSize)] {
				scratch.Reset()
				read(shares[i], entry)
			}
		})
		for _, s := range shares {
			c.merge(s)
		}
	}
}

func (c *collector) merge(s *share) {
	c.found.merge(s.found)
	maps.Copy(c.places.arguments, s.places.arguments)
	maps.Copy(c.places.texts, s.places.texts)
	maps.Copy(c.markedStrings, s.markedStrings)
	for _, entry := range s.suspected {
		c.suspects[entry] = true
	}
}

func (s *share) readEntry(entry *plan.Change) {
	old, planned := entry.Spelling()
	mayHold := s.policy.MayHold(entry.Type, planned) || old != planned && s.policy.MayHold(entry.Type, old)
	if !mayHold && s.marked[entry.Address.Text] == nil && !entry.HasMarks() && !s.isSensitiveOutput(entry) {
		return
	}
	before, after := s.markedValues(s.scratch, entry)
	s.suspected = append(s.suspected, entry)
	s.places.note(entry.Address.Block(), before)
	s.places.note(entry.Address.Block(), after)
	if entry.PreviousAddress != "" {
		s.places.note(addr.BlockOf(entry.PreviousAddress), before)
	}
	from := originOf(entry)
	from.MayHold = mayHold
	s.policy.Learn(s.found, before, from)
	s.policy.Learn(s.found, after, from)
	for leaf := range after.Scalars() {
		if leaf.Sensitive && len(leaf.Text) >= shortest && s.found.isKnown(string(leaf.Text)) {
			s.markedStrings[entry]++
		}
	}
	if block := s.plan.Block(entry.Address); block != nil {
		s.lock.Lock()
		defer s.lock.Unlock()
		s.markArguments(block.Module, block.Arguments, after, false)
	}
}
