package pane

import (
	"strings"

	"planreview/ui/internal/page"
	"planreview/ui/internal/text"

	"github.com/charmbracelet/bubbles/textarea"
	tea "github.com/charmbracelet/bubbletea"
)

// Note is a field of several lines.
type Note struct {
	// field only edits. The note is drawn here, so that its text stays text.
	field textarea.Model
}

// NewNote makes an empty field.
func NewNote() *Note {
	field := textarea.New()
	field.MaxHeight, field.MaxWidth = 0, 0
	field.SetWidth(Farthest)
	field.KeyMap.Paste.Unbind() // It would run a clipboard program.
	field.Focus()
	return &Note{field}
}

// Text is what was typed, without the space around it.
func (n *Note) Text() string { return strings.TrimSpace(n.field.Value()) }

// Set replaces the text.
func (n *Note) Set(written string) {
	n.field.SetValue(strings.TrimSpace(strings.ReplaceAll(written, "\r\n", "\n")))
}

// BreakLine starts a new line at the caret.
func (n *Note) BreakLine() { n.field.InsertRune('\n') }

// Edit hands a key to the field.
func (n *Note) Edit(key tea.KeyMsg) {
	if key.Paste {
		key.Runes = []rune(strings.ReplaceAll(string(key.Runes), "\r\n", "\n"))
	}
	n.field, _ = n.field.Update(key)
}

// page draws the note, and says which line must be the first to show its caret.
func (n *Note) page(width, height int) (drawn page.Page, top int) {
	const leastLines = 2
	drawn.Width = width
	for i, line := range strings.Split(n.field.Value(), "\n") {
		if i != n.field.Line() {
			drawn.Add(text.Plain.Text(line), text.Space(1))
			continue
		}
		at := n.field.LineInfo()
		before, rest := withCaret(line, at.StartColumn+at.ColumnOffset)
		top = len(drawn.Rows) + len(before.Wrap(width, 0)) + 1 - height
		drawn.Add(before, rest)
	}
	for len(drawn.Rows) < leastLines {
		drawn.Rows = append(drawn.Rows, page.Row{})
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
