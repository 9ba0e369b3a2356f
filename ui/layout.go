package ui

import (
	"strings"

	"planreview/ui/internal/text"
)

const (
	// sideBySideWidth is the least that leaves a long address room beside a diff.
	sideBySideWidth = 120
	// stackedHeight is the least that two panes share; below it one shows.
	stackedHeight = 14
	// The detail pane keeps this share of a stacked screen, in percent.
	detailShare = 38
)

// area is a rectangle of cells. A pane that does not show has no height.
type area struct{ left, top, width, height int }

func (a area) holds(x, y int) bool {
	return x >= a.left && x < a.left+a.width && y >= a.top && y < a.top+a.height
}

// inside is the size of what the area's border and padding leave.
func (a area) inside() (width, height int) { return max(a.width-4, 1), max(a.height-2, 0) }

// layout is where everything goes in the next frame.
type layout struct {
	header, footer      []text.Line
	list, detail, sheet area
}

// arrange lays the screen out, and brings the panes up to date with it.
func (m *model) arrange() {
	if m.width <= 0 || m.height <= 0 {
		return
	}
	l := &m.layout
	l.header = m.header.lines(m.standings.progress, m.width-2, m.height)
	body := area{top: len(l.header), width: m.width, height: max(m.height-len(l.header)-1, 0)}
	roomiest, _ := divide(body, farthest, false)
	m.list.fit(roomiest.inside())

	body.height = max(body.height+1-len(m.footer(m.width-2)), 0)
	l.sheet = m.placeSheet(body)
	body.height -= l.sheet.height
	l.list, l.detail = divide(body, m.list.lines(body.height), m.detailFocused)
	if !m.hasRow() {
		l.list, l.detail = body, area{}
	}
	m.list.resize(l.list.inside())
	m.showDetail(l.detail.inside())
	l.footer = m.footer(m.width - 2)
}

// divide shares the body between a list of so many lines and the details.
func divide(body area, listLines int, detailFocused bool) (list, detail area) {
	list, detail = body, body
	switch {
	case body.width >= sideBySideWidth:
		list.width = min(body.width*47/100, 90)
		detail.left, detail.width = list.width, body.width-list.width
	case detailFocused:
		list.height = 0
	case body.height < stackedHeight:
		detail.height = 0
	default:
		list.height = min(max(listLines, 1)+2, body.height-body.height*detailShare/100)
		detail.top, detail.height = body.top+list.height, body.height-list.height
	}
	return list, detail
}

func (m *model) View() string {
	if m.width <= 0 || m.height <= 0 {
		return ""
	}
	l := m.layout
	var lines []text.Line
	inset := func(more []text.Line) {
		for _, line := range more {
			lines = append(lines, text.Cat(text.Space(1), line))
		}
	}
	inset(l.header)
	list, detail := m.listPane().draw(l.list), m.detailPane().draw(l.detail)
	if l.detail.left > 0 {
		for i := range list {
			lines = append(lines, text.Cat(list[i], detail[i]))
		}
	} else {
		lines = append(append(lines, list...), detail...)
	}
	lines = append(lines, m.sheetPane().draw(l.sheet)...)
	inset(l.footer)

	rendered := make([]string, min(len(lines), m.height))
	for i := range rendered {
		rendered[i] = m.theme.Render(lines[i].Cut(m.width))
	}
	return strings.Join(rendered, "\n")
}
