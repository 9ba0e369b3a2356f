package page

import (
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// longestHunk is as many lines of each side of an edit as are shown.
const longestHunk = 12

// hunks shows the edits of the code that a group comes from.
func (w *writer) hunks(indent int, group *report.Group) {
	for _, e := range group.CodeEdits {
		w.snippet(indent, &report.Snippet{File: e.File, Line: e.Line, OnDisk: e.OnDisk})
		for _, line := range e.Hunk(longestHunk) {
			sign, _, _ := strings.Cut(line, " ")
			w.margin(text.Cat(text.Space(indent), text.Rule.Text("│ ")), signTone(sign).Text(line))
		}
	}
}

// hasRoomForHunks reports whether they can head the page and leave the first diff in view.
func (w *writer) hasRoomForHunks(group *report.Group) bool {
	lines := 0
	for _, e := range group.CodeEdits {
		lines += 1 + len(e.Hunk(longestHunk))
	}
	return lines <= w.height/4
}
