package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/label"
	"planreview/ui/internal/pane"
)

// note is the note that is being written, or was left as a draft.
type note struct {
	field   *pane.Note
	about   review.Selection
	verdict verdict
}

func (m *model) openNote() {
	row := m.list.Current()
	if row == nil {
		m.say("There is nothing here to write a note on.")
		return
	}
	about := row.Selection()
	if len(row.Changes) == 0 {
		// A finding on the whole plan is answered by a note on any of its groups.
		for _, f := range row.Findings {
			if at := slices.IndexFunc(m.report.Groups, func(g *report.Group) bool { return g.Unit == f.Unit }); at >= 0 {
				about.Groups = append(about.Groups, m.report.Groups[at])
			}
		}
	}
	m.startNote("Note on "+label.Row(row), verdict{record: (*review.Review).Note}, about)
}

func (m *model) rejectWithNote() {
	if s, ok := m.target(); ok {
		m.startNote("Why reject "+label.Row(m.list.Current())+"?", rejection(), s)
	}
}

func (m *model) startNote(title string, v verdict, about review.Selection) {
	if at := slices.IndexFunc(m.drafts, func(n note) bool { return sameSelection(n.about, about) }); at >= 0 {
		m.note = m.drafts[at]
		m.drafts = slices.Delete(m.drafts, at, at+1)
	} else {
		m.note.field = pane.NewNote()
	}
	m.note.about, m.note.verdict = about, v
	m.openSheet(noting, pane.Writer(title, m.note.field))
}

func sameSelection(a, b review.Selection) bool {
	return slices.Equal(a.Groups, b.Groups) && slices.Equal(a.Changes, b.Changes)
}

func (m *model) saveNote() tea.Cmd {
	if m.note.field.Text() == "" && m.note.verdict.verb == "" {
		m.setNoteAside()
		m.say("The note is empty, so nothing was saved.")
		return nil
	}
	return m.decide(m.note.verdict, m.note.about, m.note.field.Text())
}

func (m *model) setNoteAside() {
	if m.note.field.Text() != "" {
		m.drafts = append(m.drafts, m.note)
		m.say("Not saved: c on the same row brings the draft back.")
	}
	m.note = note{}
	m.closeSheet()
}
