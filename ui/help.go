package ui

import (
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

func (m *model) openHelp() {
	m.openSheet(reading, sheet{title: "Help", write: func(w *writer) {
		const keysWidth, columnWidth = 20, 64
		if w.width < 2*columnWidth {
			w.keys(m.keys, min(keysWidth, w.width/3))
			w.legend()
			return
		}
		half := 0
		for m.keys[half].section != "Move" {
			half++
		}
		left, right := writer{page: page{width: w.width/2 - 2}}, writer{page: page{width: w.width / 2}}
		left.keys(m.keys[:half], keysWidth/2)
		left.legend()
		right.keys(m.keys[half:], keysWidth)
		w.beside(left.page, right.page)
	}})
}

func (w *writer) keys(table []binding, keysWidth int) {
	var section string
	for _, b := range table {
		if b.section == "" {
			continue
		}
		if b.section != section {
			section = b.section
			w.heading(section)
		}
		w.hang(text.Strong.Text("  "+strings.Join(b.keys, " ")).Fill(keysWidth), text.Plain.Text(b.help))
	}
}

func (w *writer) legend() {
	// No-break spaces keep each symbol on one line with its meaning.
	entry := func(line, mark text.Line, meaning string) text.Line {
		return text.Join(text.Space(3), line, text.Cat(mark, text.Plain.Text(strings.ReplaceAll(" "+meaning, " ", "\u00a0"))))
	}
	var actions, statuses, findings text.Line
	for _, action := range []report.Action{
		report.Create, report.Update, report.Replace, report.Delete, report.Read,
		report.Move, report.Import, report.Forget, report.Invoke,
	} {
		actions = entry(actions, actionTone(action).Text(action.Symbol()), string(action))
	}
	for _, status := range []review.Status{review.Pending, review.Partial, review.Approved, review.Rejected, review.Carried, review.Stale} {
		statuses = entry(statuses, statusGlyph(status), string(status))
	}
	statuses = entry(entry(statuses, statusGlyph(review.None), "needs no decision"), text.Plain.Text("✎"), "has a note")
	for _, severity := range []report.Severity{report.High, report.Medium, report.Low} {
		findings = entry(findings, findingMark(&report.Finding{Severity: severity}), string(severity)+" finding")
	}
	w.heading("Symbols")
	for _, line := range []text.Line{actions, statuses, findings} {
		w.hang(text.Space(2), line)
	}
}

// beside writes two pages as columns.
func (p *page) beside(left, right page) {
	for i := range max(len(left.rows), len(right.rows)) {
		line := text.Space(left.width + 2)
		if i < len(left.rows) {
			line = left.rows[i].line.Fill(left.width + 2)
		}
		if i < len(right.rows) {
			line = text.Cat(line, right.rows[i].line)
		}
		p.rows = append(p.rows, pageRow{line: line})
	}
}
