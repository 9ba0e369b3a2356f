package page

import (
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/label"
	"planreview/ui/internal/text"
)

// The first diff of a page leaves so many lines to its explanation, or a third of a tall pane,
// but takes at least so many itself.
const (
	explanationLines = 5
	leastDiffLines   = 2
)

// crampedHeight is that of a pane which cannot spare a line for context or for a gap.
const crampedHeight = 12

// diffAround is diff with an explanation after it. Where the diff would push that
// out of the pane, the explanation interrupts it.
func (w *writer) diffAround(c *report.Change, indent, wanted int, explain func()) {
	lines := w.linesOf(c, indent)
	if w.height <= crampedHeight && !w.unfolded {
		lines = withoutContext(lines)
	}
	shown := w.shown(len(lines), wanted)
	first := partingLine(lines[:shown], max(w.height-len(w.Rows)-max(explanationLines, w.height/3), leastDiffLines), len(c.Findings) > 0)
	w.diffLines(c, indent, lines[:first])
	if first == shown {
		w.moreLines(indent, len(lines)-shown)
		explain()
		return
	}
	w.hang(text.Space(indent+2), text.Muted.Textf("… %s below", report.Plural(len(lines)-first, "more line")))
	explain()
	w.gap()
	w.hang(label.Symbol(c.Action), text.Cat(text.Strong.Text(label.Name(c)), text.Muted.Text(", continued")))
	w.diffLines(c, indent, lines[first:shown])
	w.moreLines(indent, len(lines)-shown)
}

// partingLine is where a diff is interrupted that has room for so many lines: at the
// end of an attribute or, for an urgent explanation, at the last changed value that fits.
func partingLine(lines []report.Line, room int, isUrgent bool) int {
	startsAttribute := func(at int) bool { return lines[at].Depth == 0 && lines[at].Attribute != lines[at-1].Attribute }
	if len(lines) <= room+1 {
		return len(lines)
	}
	for at := room; at > 0; at-- {
		if startsAttribute(at) {
			return at
		}
	}
	if isUrgent {
		for room > 1 && (lines[room-1].Sign == " " || strings.HasSuffix(lines[room-1].String(), "{")) {
			room--
		}
		return room
	}
	for at := room; at < len(lines)-1; at++ {
		if startsAttribute(at) {
			return at
		}
	}
	return len(lines)
}

// withoutContext counts the unchanged lines of a text instead of showing them, so
// that a changed one is in view in a low pane.
func withoutContext(lines []report.Line) (kept []report.Line) {
	isCode := func(line report.Line) bool {
		return line.Sign == " " && slices.ContainsFunc(line.Spans, func(s report.Span) bool { return s.Role == report.Code })
	}
	for len(lines) > 0 {
		run, count := 0, 0
		for ; run < len(lines) && (isCode(lines[run]) || lines[run].Hidden > 0 && lines[run].Depth == lines[0].Depth); run++ {
			count += max(lines[run].Hidden, 1)
		}
		if run < 2 || !slices.ContainsFunc(lines[:run], isCode) {
			run = max(run, 1)
			kept, lines = append(kept, lines[:run]...), lines[run:]
			continue
		}
		fold := lines[0]
		fold.Hidden, fold.Spans = count, []report.Span{{Text: "… " + report.Plural(count, "unchanged line"), Role: report.Remark}}
		kept, lines = append(kept, fold), lines[run:]
	}
	return kept
}
