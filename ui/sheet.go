package ui

import (
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

// sheet is a pane that rises from the bottom: a question, a menu, a note or a
// page to read.
type sheet struct {
	pager
	title string
	// write fills the page, again after each resize.
	write func(*writer)
	// asked is what a question is about.
	asked review.Selection
	// choices make the sheet a menu.
	choices []choice
	chosen  int
}

// choice is one line of a menu.
type choice struct {
	name, remark string
	do           func(*model) tea.Cmd
}

func (m *model) openSheet(in mode, s sheet) { m.mode, m.sheet = in, s }

func (m *model) closeSheet() { m.openSheet(browsing, sheet{}) }

// placeSheet gives the sheet what it needs of the body, and a page all of it.
func (m *model) placeSheet(body area) area {
	if m.mode == browsing || m.mode == searching {
		return area{}
	}
	s, placed := &m.sheet, body
	width, room := body.inside()
	switch {
	case m.mode == noting:
		s.page, s.top = m.note.page(width, room)
	case m.mode == choosing:
		s.page, s.top = s.menu(width), s.chosen-room+1
	case s.page.width != width:
		w := writer{page: page{width: width}, review: m.review, unfolded: true}
		s.write(&w)
		s.show(w.page)
	}
	// A sliver of a pane above the sheet would tell nothing.
	if needed := len(s.page.rows) + 2; m.mode != reading && needed+3 <= body.height {
		placed.top, placed.height = body.top+body.height-needed, needed
	}
	_, s.height = placed.inside()
	s.scroll(0)
	return placed
}

func (m *model) sheetPane() pane {
	p := pane{title: text.Plain.Text(m.sheet.title), more: moreLabel(m.sheet.top, m.sheet.below(), ""), focused: true}
	for _, row := range m.sheet.visible() {
		p.lines = append(p.lines, row.line)
	}
	return p
}

func (s *sheet) menu(width int) page {
	widest := 0
	for _, c := range s.choices {
		widest = max(widest, len(c.name))
	}
	menu := page{width: width}
	for i, c := range s.choices {
		line := text.Cat(text.Strong.Textf("%d  ", i+1), text.Plain.Text(c.name).Fill(widest+2), text.Muted.Text(c.remark))
		if i == s.chosen {
			line = text.Cat(text.Strong.Text("❯ "), line).Fill(width).Selected()
		} else {
			line = text.Cat(text.Space(2), line)
		}
		menu.rows = append(menu.rows, pageRow{line: line})
	}
	return menu
}

func (s *sheet) step(by int) { s.chosen = (s.chosen + by + len(s.choices)) % len(s.choices) }

func (m *model) chooseByKey(key tea.KeyMsg) tea.Cmd {
	number, err := strconv.Atoi(key.String())
	if err != nil || number < 1 || number > len(m.sheet.choices) {
		return nil
	}
	m.sheet.chosen = number - 1
	return m.choose()
}

func (m *model) choose() tea.Cmd {
	chosen := m.sheet.choices[m.sheet.chosen]
	m.closeSheet()
	return chosen.do(m)
}
