package ui

import (
	"fmt"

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
	diffLinesShown = 40
	newLinesShown  = 6
	namesShown     = 40
)

// aboutMany answers a reviewer's questions in their order: may it fail, what
// goes, and why.
func (w *writer) aboutMany(row *tree.Node) {
	w.title(row.Label)
	w.decisionsAndNotes(row)
	w.briefFindings(row.Changes)
	w.gap()
	if len(row.Changes) > 1 {
		w.destroyed(row.Changes)
		w.gap()
	}
	if len(row.Groups) > 0 {
		w.aboutCause(row)
	}
	if len(row.Changes) > 1 {
		w.expectedSame(row.Changes)
	}
	if row.Kind == tree.Rest || row.Kind == tree.Noise {
		w.names(0, row.Changes, namesShown)
		return
	}
	w.diffs(row.Preview())
}

func (w *writer) expectedSame(changes []*report.Change) {
	same := where(changes, func(c *report.Change) bool { return c.ProbablyUnchanged && c.Action == report.Update })
	if len(same) > 0 {
		w.gap()
		w.add(text.Strong.Textf("Probably unchanged: %d", len(same)))
		w.names(2, same, 1)
		w.gap()
	}
}

// destroyed names what goes, plain deletes first, each with the last step that
// leads to it.
func (w *writer) destroyed(changes []*report.Change) {
	var deleted, replaced []*report.Change
	for _, c := range where(changes, (*report.Change).Destroys) {
		if c.Action == report.Delete {
			deleted = append(deleted, c)
		} else {
			replaced = append(replaced, c)
		}
	}
	list := func(verb string, changes []*report.Change) {
		if len(changes) == 0 {
			return
		}
		w.add(text.Danger.Textf("%s %d", verb, len(changes)))
		shown := min(w.shown(len(changes), destroysShown), mostDiffs)
		for _, c := range changes[:shown] {
			w.loss(c)
		}
		w.more(2, len(changes)-shown)
	}
	list("Destroys", deleted)
	list("Replaces", replaced)
}

func (w *writer) loss(c *report.Change) {
	var order text.Line
	if c.Action == report.Replace {
		order = text.Muted.Text(replacementOrder(c))
	}
	w.item(changeLine(c), order)
	if len(c.Links) > 0 {
		w.hang(text.Space(4), text.Muted.Text(c.Links[0].Text))
	}
}

// more counts the changes that the page leaves out, and names the key for them.
func (w *writer) more(indent, hidden int) {
	switch {
	case hidden == 0:
	case w.unfolded:
		w.hang(text.Space(indent), text.Muted.Textf("… %d more (space lists them)", hidden))
	default:
		w.fold(indent, fmt.Sprint(hidden, " more"))
	}
}

func (w *writer) aboutCause(row *tree.Node) {
	group := row.Groups[0]
	w.hang(label("Why"), text.Cat(text.Plain.Text(group.Cause.Detail), doubt(group.Cause.Confidence)))
	w.snippet(labelWidth, group.Cause.Source)
	w.hunks(group)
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
			w.origin(c)
		} else {
			w.hang(symbol(c.Action), text.Strong.Text(rowName(row)))
		}
		switch {
		case row.Kind == tree.Noise:
			w.names(2, row.Changes, namesShown)
		case c.Action == report.Update, c.Action == report.Replace, len(rows) == 1:
			w.diff(c, 2, diffLinesShown)
		case c.Action == report.Create:
			w.diff(c, 2, newLinesShown)
		default:
			w.diff(c, 2, 0)
		}
	}
	hidden := 0
	for _, row := range rows[shown:] {
		hidden += len(row.Changes)
	}
	w.gap()
	w.more(0, hidden)
}

func (w *writer) aboutAlike(row *tree.Node) {
	c := row.Changes[0]
	w.hang(symbol(c.Action), text.Cat(actionTone(c.Action).Text(c.Outcome()),
		text.Plain.Textf(": the same edit in all %d", len(row.Changes))))
	w.hang(text.Space(2), triggerLine(c, w.width-2))
	w.decisionsAndNotes(row)
	w.briefFindings(row.Changes)
	w.gap()
	w.hang(text.Muted.Text("As in "), changeLine(c).In(text.Muted))
	w.diff(c, 0, longestDiff)
	w.gap()
	w.names(0, row.Changes, namesShown)
}
