package secret

import "planreview/analysis/internal/plan"

// readCopies looks at an entry's unmarked strings that hold a known secret.
// Their checksums are secrets too. So is what stood in the secret's place before
// it was rotated, which the plan may mark nowhere.
func (s *share) readCopies(entry *plan.Change) {
	old, planned := entry.Spelling()
	if len(planned) <= len("null") {
		planned = old
	}
	if !entry.Matters() || len(s.index.find(planned, layer{})) <= s.collector.markedStrings[entry] {
		return
	}
	before, after := s.markedValues(s.scratch, entry)
	s.suspected = append(s.suspected, entry)
	s.policy.Learn(s.found, before, originOf(entry))
	for _, v := range []*plan.Value{before, after} {
		for leaf := range v.Scalars() {
			if !leaf.Sensitive && s.Find(leaf.Text) != nil {
				s.found.summed = append(s.found.summed, string(leaf.Text))
			}
		}
	}
	for old, planned := range counterparts(before, after) {
		if old.Kind == plan.String && !old.Sensitive && old.Text != planned.Text && s.readPredecessors(string(old.Text), string(planned.Text)) {
			s.found.summed = append(s.found.summed, string(old.Text))
		}
	}
}
