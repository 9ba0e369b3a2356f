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
		switch {
		case n.Drift == nil || !n.Drift.Matters():
		case n.Drift.Actions.Delete() && n.does(report.Create):
			n.reborn = true
			n.recordUnknowns(n.Drift.Before(), n.Entry.After())
			n.whole().startAt(s.driftRoot(s.driftNode(n.Drift)), "drift", report.Proven, "was deleted outside Terraform, and is created again")
		case slices.ContainsFunc(n.edits, func(e *edit) bool { return e.form == known && !e.doubtful }):
			s.explainReverts(n, s.driftNode(n.Drift))
		}
	}
}

// driftNode splits drift into edits on demand: most of it is never asked for.
func (s *Search) driftNode(entry *plan.Change) *node {
	if s.byEntry[entry] == nil {
		before, after := s.plan.Secrets.Values(entry)
		s.byEntry[entry] = newNode(s.plan.ChangeOf(entry), before, after)
		plan.Recycle(before, after)
	}
	return s.byEntry[entry]
}

func (s *Search) explainReverts(n, drift *node) {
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
	drift.Feeds = true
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
