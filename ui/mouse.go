package ui

import tea "github.com/charmbracelet/bubbletea"

// wheelStep is how many lines of text a notch of the wheel scrolls.
const wheelStep = 3

// captureMouse is needed again after the editor or a suspension, which Bubble
// Tea leaves with the mouse off.
func (m *model) captureMouse() tea.Cmd {
	if !m.options.Mouse {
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
		m.sheet.Scroll(wheel * wheelStep)
	case m.layout.detail.Holds(event.X, event.Y):
		m.detail.Scroll(wheel * wheelStep)
		m.detailFocused = m.detailFocused || click
	case m.layout.list.Holds(event.X, event.Y) && click:
		m.detailFocused = false
		m.list.Click(event.Y - m.layout.list.Top - 1)
	case m.layout.list.Holds(event.X, event.Y):
		m.list.Move(wheel)
	}
}
