package page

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
		w.hang(caption("Code"), text.Plain.Text("No edit since "+group.Unit.Base+" asks for this."))
	}
	for _, e := range group.CodeEdits {
		w.snippetIn("diff", captionWidth, &report.Snippet{File: e.File, Line: e.Line, OnDisk: e.OnDisk, Text: strings.Join(e.Hunk(longestHunk), "\n")})
	}
}
