package ui

import (
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// longestHunk is as many lines of each side of an edit as are shown.
const longestHunk = 12

// hunks shows the edits of the code that a group comes from.
func (w *writer) hunks(group *report.Group) {
	if group.Cause.InCode == report.NotFromCode {
		w.hang(label("Code"), text.Plain.Text("No edit since "+group.Unit.Base+" asks for this."))
	}
	for _, e := range group.CodeEdits {
		w.snippetIn("diff", labelWidth, &report.Snippet{File: e.File, Line: e.Line, OnDisk: e.OnDisk, Text: strings.Join(e.Hunk(longestHunk), "\n")})
	}
}

func (w *writer) unclaimedEdits(r *report.Report) {
	for i, e := range r.UnclaimedEdits() {
		if i == 0 {
			w.heading("Edits that change no resource")
		}
		w.hang(text.Plain.Text("• "), text.Cat(text.Plain.Text(e.Summary+" "), text.Muted.Text(e.Position()+". "+e.Remark)))
	}
}

// outsideCodeMark sets apart a cause that the code did not ask for.
func outsideCodeMark(groups []*report.Group) text.Line {
	if len(groups) == 1 && groups[0].Cause.InCode == report.NotFromCode {
		return text.Muted.Text(" · not from this code")
	}
	return nil
}
