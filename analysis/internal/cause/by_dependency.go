package cause

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// byDependency is the last resort, for a change that nothing has explained: it
// waits for something, and depends on something that changes. Failing that, the
// evidence ends, and the change says so.
func (s *Search) byDependency() {
	for _, n := range s.nodes {
		if n.isExplained() && !n.hasOpenTrigger() {
			s.guessOtherCauses(n)
			continue
		}
		e := n.mostTellingOpenEdit()
		if e.form == unknown || n.does(report.Read) {
			s.guess(e)
		}
		if !n.isExplained() {
			s.giveUp(e)
		}
	}
}

// guessOtherCauses looks into the configured values that turn unknown beside an
// explained edit, such as a checksum behind a local.
func (s *Search) guessOtherCauses(n *node) {
	for _, e := range n.edits {
		if e.turnsUnknown() && !e.isExplained() && !e.doubtful && s.sourcesOf(e).expr != nil {
			s.guess(e)
		}
	}
}

// hasOpenTrigger reports whether nothing that forces n's replacement is explained.
func (n *node) hasOpenTrigger() bool {
	return slices.ContainsFunc(n.edits, (*edit).forcesReplacement) &&
		!slices.ContainsFunc(n.edits, func(e *edit) bool { return e.forcesReplacement() && e.isExplained() })
}

func (n *node) mostTellingOpenEdit() *edit {
	for _, tells := range []func(*edit) bool{
		(*edit).forcesReplacement,
		func(e *edit) bool { return e.form == unknown && !e.doubtful },
		func(*edit) bool { return true },
	} {
		if at := slices.IndexFunc(n.edits, func(e *edit) bool { return !e.isExplained() && tells(e) }); at >= 0 {
			return n.edits[at]
		}
	}
	return n.addWhole()
}

// guess links e to the nearest changes that the state says its object depends on.
func (s *Search) guess(e *edit) {
	n := e.node
	if e.form == unknown && !s.sourcesOf(e).Opaque {
		return
	}
	s.plan.Unit.SourceWouldHelp = s.plan.Unit.SourceWouldHelp || s.plan.Source == nil
	var candidates []*node
	for _, target := range s.dependencies(n) {
		waiting := slices.DeleteFunc(slices.Clone(s.candidates(e, target)), func(c *node) bool {
			return c.does(report.Delete) || e.form == unknown && !c.isUnknown("")
		})
		candidates = append(candidates, preferSameKey(n, waiting, target.Shared)...)
	}
	for _, from := range firstOf(nearestOf(candidates), candidatesTried) {
		e.links = append(e.links, link{
			from: from, evidence: "state dependency", confidence: report.Possible,
			text: e.subject() + " waits for something that the JSON does not name, and it depends on " + n.name(from),
		})
	}
}

func (s *Search) giveUp(e *edit) {
	n := e.node
	block := n.address().Block()
	kind, title := report.CauseUnknown, "Cause unknown: "+shortName(addr.Parse(string(block)))
	text := "the plan does not show why; the evidence ends here"
	switch {
	case e.form == known:
		r := &root{kind: report.CauseEdit, confidence: report.Possible}
		e.startAt(r, editedHere, report.Possible, e.attribute()+" differs; it was edited, or the provider plans it differently")
		return
	case e.form == unknown && s.sourcesOf(e).isLiteral():
		title = shortName(addr.Parse(string(block))) + ": " + e.attribute() + " is computed anew at apply"
		text = e.attribute() + " refers to nothing, yet is unknown, as the result of timestamp() or uuid() is"
	case e.form == unknown:
		text = e.attribute() + " is unknown, and the plan does not show what it waits for; the evidence ends here"
	case n.does(report.Update) && len(n.unknowns) == 0:
		title = shortName(addr.Parse(string(block))) + ": only order, spelling or empty values differ"
		text = "only order, spelling, emptiness or sensitivity differs"
	}
	r := s.rootFor(string(block), root{kind: kind, confidence: report.Possible, title: title, detail: "The plan holds no evidence of what brought this about."})
	e.startAt(r, "none", report.Possible, text)
}

// subject is what a sentence about the edit starts with.
func (e *edit) subject() string {
	if e.form == whole {
		return "it"
	}
	return e.attribute()
}
