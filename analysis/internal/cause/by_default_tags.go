package cause

import "planreview/analysis/report"

// byDefaultTags finds the tags that change only in the provider's merged copy,
// and so come from the provider's own defaults.
func (s *Search) byDefaultTags() {
	for e := range s.open(known) {
		if original := mirrored(e.attribute()); original != "" {
			r := s.rootFor(original, root{
				kind: report.CauseProvider, confidence: report.Likely,
				detail: e.attribute() + " changes where " + original + " does not, so the provider's defaults changed.",
			})
			e.startAt(r, "default tags", report.Likely, e.attribute()+" changes, and "+original+" does not")
		}
	}
}
