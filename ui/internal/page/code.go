package page

import (
	"strings"

	"planreview/analysis/report"
)

// longestHunk is as many lines of each side of an edit as are shown.
const longestHunk = 12

// hunks shows the edits of the code that a group comes from.
func (w *writer) hunks(indent int, group *report.Group) {
	for _, e := range group.CodeEdits {
		w.snippetIn("diff", indent, &report.Snippet{File: e.File, Line: e.Line, OnDisk: e.OnDisk, Text: strings.Join(e.Hunk(longestHunk), "\n")})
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
