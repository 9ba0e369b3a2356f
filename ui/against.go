package ui

import (
	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

func (m *model) approveSame() {
	switch same := m.review.Same(); {
	case m.report.Against == nil:
		m.say("No other plan is compared. Start with --against PLAN.")
	case len(same.Changes) == 0:
		m.say("Nothing that is the same in %s awaits your approval.", m.report.Against.Name)
	default:
		m.ask(same)
	}
}

// contrastLine says how a change stands out from the other plan.
func contrastLine(c *report.Change) text.Line {
	switch {
	case c.Against == report.OnlyHere && !c.Noise:
		return text.Caution.Text("only here")
	case len(c.Contrasts) > 0:
		return text.Caution.Text(c.Contrasts[0].Text)
	}
	return nil
}

func (w *writer) goneChanges(r *report.Report) {
	if r.Against == nil || len(r.Against.Gone) == 0 {
		return
	}
	w.heading("Only in " + r.Against.Name)
	w.named(len(r.Against.Gone), func(i int) text.Line {
		gone := r.Against.Gone[i]
		return text.Cat(symbol(gone.Action), unitPrefix(gone.Unit), text.Plain.Text(gone.Address))
	})
}
