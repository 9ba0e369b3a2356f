package ui

import (
	"fmt"
	"slices"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// How much a page about many changes shows before a key is pressed. Even then
// it stops at mostDiffs, and leaves the rest to the list.
const (
	destroysShown  = 8
	diffsShown     = 12
	mostDiffs      = 200
	diffLinesShown = 8
	namesShown     = 40
)

// aboutMany answers a reviewer's questions in their order: may it fail, why is it
// here, and what goes.
func (w *writer) aboutMany(row *tree.Node) {
	w.title(row.Label)
	w.decisionsAndNotes(row)
	w.briefFindings(findingsOf(row.Changes))
	w.gap()
	if len(row.Groups) > 0 {
		w.aboutCause(row)
	}
	w.destroyed(row.Changes)
	w.gap()
	if row.Kind == tree.Rest || row.Kind == tree.Noise {
		w.add(text.Muted.Text("Space lists them, each with its diff."))
		w.names(0, row.Changes, namesShown)
		return
	}
	w.diffs(row.Preview())
}

func (w *writer) destroyed(changes []*report.Change) {
	destroyed := where(changes, (*report.Change).Destroys)
	if len(destroyed) == 0 || len(changes) <= 2 { // The diffs of so few say it at once.
		return
	}
	w.gap()
	replaced := report.Count(destroyed)[report.Replace]
	switch replaced {
	case 0:
		w.add(text.Danger.Textf("Destroys %d", len(destroyed)))
	case len(destroyed):
		w.add(text.Danger.Textf("Replaces %d", replaced))
	default:
		w.add(text.Danger.Textf("Destroys %d and replaces %d", len(destroyed)-replaced, replaced))
	}
	slices.SortStableFunc(destroyed, func(a, b *report.Change) int { return len(a.Actions) - len(b.Actions) })
	w.names(2, destroyed, destroysShown)
}

func (w *writer) aboutCause(row *tree.Node) {
	group := row.Groups[0]
	w.hang(label("Why"), text.Join(nil, text.Plain.Text(group.Cause.Detail), doubt(group.Cause.Confidence)))
	w.snippet(labelWidth, group.Cause.Source)
	if group.Cause.Kind == report.CauseUnknown && group.Unit.SourceWouldHelp && group.Unit.Source == "" {
		w.hang(text.Space(labelWidth), text.Muted.Text("--source with the saved plan may tell more."))
	}
	if row.Kind == tree.Kin {
		var units text.Line
		for _, kin := range row.Groups {
			units = text.Join(text.Muted.Text(", "), units, text.Plain.Text(kin.Unit.Name))
		}
		w.hang(label("Units"), units)
	}
	if len(group.Also) > 0 && row.Kind == tree.Cause {
		w.hang(label("Also"), text.Plain.Textf("touches %s listed under another cause", changesCount(group.Also)))
	}
}

// diffs writes one diff for each row, so that a cause can be judged as a whole.
func (w *writer) diffs(rows []*tree.Node) {
	shown := min(w.shown(len(rows), diffsShown), mostDiffs)
	for _, row := range rows[:shown] {
		w.gap()
		c := row.Changes[0]
		if row.Kind == tree.Change {
			module, name := address(c, row.Within)
			w.hang(symbol(c.Action), text.Cat(unitPrefix(row.Unit), text.Muted.Text(module), text.Strong.Text(name)))
		} else {
			w.hang(symbol(c.Action), text.Strong.Text(rowName(row)))
		}
		for _, edit := range c.HiddenEdits {
			w.hang(text.Space(2), text.Caution.Text("Hidden edit: "+edit.Text))
		}
		if row.Kind != tree.Noise && (c.Action == report.Update || c.Action == report.Replace || len(rows) == 1 || w.unfolded) {
			w.diff(c, 2, diffLinesShown)
		} else {
			w.folds = true
		}
	}
	hidden := 0
	for _, row := range rows[shown:] {
		hidden += len(row.Changes)
	}
	if w.gap(); shown == mostDiffs && hidden > 0 {
		w.add(text.Muted.Textf("… %d more (space lists them)", hidden))
	} else if hidden > 0 {
		w.fold(0, fmt.Sprint(hidden, " more"))
	}
}

func (w *writer) aboutAlike(row *tree.Node) {
	c := row.Changes[0]
	w.hang(symbol(c.Action), text.Cat(actionTone(c.Action).Text(c.Outcome()),
		text.Plain.Textf(": the same edit in all %d", len(row.Changes))))
	w.hang(text.Space(2), triggerLine(c))
	w.decisionsAndNotes(row)
	w.briefFindings(findingsOf(row.Changes))
	w.gap()
	w.hang(text.Muted.Text("As in "), changeLine(c).In(text.Muted))
	w.hiddenEdits(c)
	w.diff(c, 0, farthest)
	w.gap()
	w.names(0, row.Changes, namesShown)
}
