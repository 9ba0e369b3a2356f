package analysis

import (
	"slices"

	"planreview/analysis/internal/against"
	"planreview/analysis/report"
)

// assemble completes the unit and its changes with what the later stages returned.
func (u *unit) assemble(skips []skip) {
	p, facts := u.prepared, against.FactsOf(u.prepared, u.decoded)
	u.shown.Landmarks = facts.Landmarks
	u.shown.PulledIn = func(targets []*report.Change) ([]report.Prerequisite, bool) { return pulledIn(p, targets) }

	findings := map[*report.Change][]*report.Finding{}
	for _, f := range u.findings {
		f.Unit, f.Place = u.shown, placeOf(u.plan, f)
		f.Skipped = f.Skipped || slices.ContainsFunc(skips, func(s skip) bool { return s.covers(f) })
		if !f.Skipped {
			findings[f.Change] = append(findings[f.Change], f)
		}
	}
	for _, change := range p.Changes {
		c := change.Shown
		c.Findings, c.Unjudged = findings[c], u.unjudged[c] && !c.NewRevision
		c.Noise = u.noise[c] && !change.Feeds && len(c.Findings) == 0
		c.Effect, c.EffectWithCode = facts.Effects(c)
	}
}

// addTo puts the unit in the report, with groups for the changes that no cause owns.
func (u *unit) addTo(r *report.Report, listEmptyDrift bool) {
	r.Units = append(r.Units, u.shown)
	r.Groups = append(r.Groups, u.prepared.Groups...)
	r.CodeEdits = append(r.CodeEdits, u.prepared.CodeEdits...)
	r.Findings = append(r.Findings, u.findings...)

	outputs := u.aside("outputs", report.CauseUnknown, "Outputs")
	drift := u.aside("drift", report.CauseDrift, "Changed outside Terraform")
	drift.Cause.Detail = "The apply records whatever the plan does not undo. To keep a change, write it in the code. If it is a mistake, undo it where it was made."
	for _, change := range u.prepared.Changes {
		if change.IsEmpty && !change.Feeds && !listEmptyDrift {
			continue
		}
		shown := change.Shown
		r.Changes = append(r.Changes, shown)
		if shown.Group == nil {
			shown.Group = outputs
			if shown.Subject == report.Drift {
				shown.Group = drift
			}
			shown.Group.Changes = append(shown.Group.Changes, shown)
		}
	}
	for _, group := range []*report.Group{outputs, drift} {
		switch {
		case len(group.Changes) == 0:
		case group.Changes[0].NeedsDecision:
			r.Groups = append(r.Groups, group)
		default:
			r.Asides = append(r.Asides, group)
		}
	}
}

// aside makes a group for changes that no cause owns.
func (u *unit) aside(name string, kind report.CauseKind, title string) *report.Group {
	return &report.Group{
		ID: u.prepared.GroupID(name), Unit: u.shown, Title: title, Family: name,
		Cause: report.Cause{Kind: kind, Confidence: report.Proven},
	}
}
