package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

// note is the note that is being written, or was left as a draft.
type note struct {
	// field only edits. The note is drawn here, so that its text stays text.
	field   textarea.Model
	about   review.Selection
	verdict verdict
}

func (m *model) openNote() {
	row := m.list.current()
	if row == nil {
		m.say("There is nothing here to write a note on.")
		return
	}
	about := selection(row)
	if len(row.Changes) == 0 {
		// A finding on the whole plan is answered by a note on any of its groups.
		for _, f := range row.Findings {
			if at := slices.IndexFunc(m.report.Groups, func(g *report.Group) bool { return g.Unit == f.Unit }); at >= 0 {
				about.Groups = append(about.Groups, m.report.Groups[at])
			}
		}
	}
	m.startNote("Note on "+rowName(row), verdict{record: (*review.Review).Note}, about)
}

func (m *model) rejectWithNote() {
	if s, ok := m.target(); ok {
		m.startNote("Why reject "+rowName(m.list.current())+"?", rejection(), s)
	}
}

func (m *model) startNote(title string, v verdict, about review.Selection) {
	if at := slices.IndexFunc(m.drafts, func(n note) bool { return sameSelection(n.about, about) }); at >= 0 {
		m.note = m.drafts[at]
		m.drafts = slices.Delete(m.drafts, at, at+1)
	} else {
		field := textarea.New()
		field.MaxHeight, field.MaxWidth = 0, 0
		field.SetWidth(farthest)
		field.KeyMap.Paste.Unbind() // It would run a clipboard program.
		field.Focus()
		m.note.field = field
	}
	m.note.about, m.note.verdict = about, v
	m.openSheet(noting, sheet{title: title})
}

func sameSelection(a, b review.Selection) bool {
	return slices.Equal(a.Groups, b.Groups) && slices.Equal(a.Changes, b.Changes)
}

func (m *model) saveNote() tea.Cmd {
	if m.note.draft() == "" && m.note.verdict.verb == "" {
		m.closeSheet()
		m.say("The note is empty, so nothing was saved.")
		return nil
	}
	return m.decide(m.note.verdict, m.note.about, m.note.draft())
}

// draft is the text that is not saved yet.
func (n *note) draft() string { return strings.TrimSpace(n.field.Value()) }

func (m *model) setNoteAside() {
	if m.note.draft() != "" {
		m.drafts = append(m.drafts, m.note)
		m.say("Not saved: c on the same row brings the draft back.")
	}
	m.note = note{}
	m.closeSheet()
}

func (n *note) edit(key tea.KeyMsg) {
	if key.Paste {
		key.Runes = []rune(strings.ReplaceAll(string(key.Runes), "\r\n", "\n"))
	}
	n.field, _ = n.field.Update(key)
}

// page draws the note, and says which line must be the first to show its caret.
func (n *note) page(width, height int) (drawn page, top int) {
	const leastLines = 2
	drawn.width = width
	for i, line := range strings.Split(n.field.Value(), "\n") {
		if i != n.field.Line() {
			drawn.add(text.Plain.Text(line), text.Space(1))
			continue
		}
		at := n.field.LineInfo()
		before, rest := withCaret(line, at.StartColumn+at.ColumnOffset)
		top = len(drawn.rows) + len(before.Wrap(width, 0)) + 1 - height
		drawn.add(before, rest)
	}
	for len(drawn.rows) < leastLines {
		drawn.rows = append(drawn.rows, pageRow{})
	}
	return drawn, top
}

// withCaret parts a field's text at its cursor, which counts runes.
func withCaret(value string, cursor int) (before, rest text.Line) {
	runes := []rune(value + " ")
	cursor = min(cursor, len(runes)-1)
	return text.Plain.Text(string(runes[:cursor])),
		text.Cat(text.Caret.Text(string(runes[cursor])), text.Plain.Text(string(runes[cursor+1:])))
}
