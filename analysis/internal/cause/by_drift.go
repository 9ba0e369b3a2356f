package cause

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byDrift finds the edits that only undo what was done outside Terraform, and
// the objects that are created again after being deleted there.
func (s *Search) byDrift() {
	for _, n := range s.nodes {
		drift := s.byEntry[n.Drift]
		switch {
		case drift == nil:
		case drift.does(report.Delete) && n.does(report.Create):
			n.reborn = true
			n.recordUnknowns(n.Drift.Before(), n.Entry.After())
			n.whole().startAt(s.driftRoot(drift), "drift", report.Proven, "was deleted outside Terraform, and is created again")
		default:
			s.explainReverts(n, drift)
		}
	}
}

func (s *Search) explainReverts(n, drift *node) {
	if len(drift.edits) == 0 {
		return
	}
	type reversal struct{ attribute, key, from, to string }
	undone := map[reversal]bool{}
	for _, e := range drift.edits {
		undone[reversal{e.attribute(), e.key, joined(e.new), joined(e.old)}] = true
	}
	for _, e := range n.edits {
		if e.form == known && !e.doubtful && undone[reversal{e.attribute(), e.key, joined(e.old), joined(e.new)}] {
			e.startAt(s.driftRoot(drift), "drift", report.Proven, e.attribute()+" was changed outside Terraform, and is changed back")
		}
	}
}

func (s *Search) driftRoot(drift *node) *root {
	drift.feeds = true
	address := drift.address().Text
	proto := root{
		kind: report.CauseDrift, confidence: report.Proven, origin: address,
		detail: "The refresh found the object different from the last state.",
	}
	if drift.does(report.Delete) {
		proto.title = shortName(drift.address()) + " was deleted outside Terraform"
	}
	return s.rootFor(address, proto)
}

// markDriftNoise folds away the drift that feeds no change. In a refresh-only
// plan, drift is all that there is to see.
func (s *Search) markDriftNoise() {
	relevant := map[string][]plan.Path{}
	for _, attribute := range s.plan.Relevant {
		relevant[attribute.Resource] = append(relevant[attribute.Resource], attribute.Attribute)
	}
	for _, drift := range s.drifted {
		isRelevant := slices.ContainsFunc(drift.edits, func(e *edit) bool {
			return e.form == whole || slices.ContainsFunc(relevant[drift.address().Text], func(path plan.Path) bool {
				return path.Attribute() == e.attribute()
			})
		})
		isRefreshOnly := len(s.plan.Resources) == 0
		drift.Shown.Noise = len(drift.edits) == 0 || !drift.feeds && !isRelevant && !isRefreshOnly
	}
}
