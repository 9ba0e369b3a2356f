package ui

import tea "github.com/charmbracelet/bubbletea"

// wheelStep is how many lines of text a notch of the wheel scrolls.
const wheelStep = 3

// captureMouse is needed again after the editor or a suspension, which Bubble
// Tea leaves with the mouse off.
func (m *model) captureMouse() tea.Cmd {
	if !m.mouse {
		return nil
	}
	return tea.EnableMouseCellMotion
}

func (m *model) point(event tea.MouseMsg) {
	if event.Action != tea.MouseActionPress || m.busy {
		return
	}
	wheel := map[tea.MouseButton]int{tea.MouseButtonWheelUp: -1, tea.MouseButtonWheelDown: 1}[event.Button]
	click := event.Button == tea.MouseButtonLeft
	switch {
	case m.mode != browsing:
		m.sheet.scroll(wheel * wheelStep)
	case m.layout.detail.holds(event.X, event.Y):
		m.detail.scroll(wheel * wheelStep)
		m.detailFocused = m.detailFocused || click
	case m.layout.list.holds(event.X, event.Y) && click:
		m.click(event.Y - m.layout.list.top - 1)
	case m.layout.list.holds(event.X, event.Y):
		m.list.move(wheel)
	}
}

// click selects the row on that line of the list, or opens it if it is selected.
func (m *model) click(line int) {
	m.detailFocused = false
	switch _, rows := m.list.draw(true, ""); {
	case line < 0 || line >= len(rows):
	case rows[line] != m.list.cursor:
		m.list.cursor = rows[line]
	case m.list.current().Opens() || m.rowIsClosed():
		m.list.toggle()
	}
}
