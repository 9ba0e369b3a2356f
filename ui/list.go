package ui

import (
	"cmp"
	"math"
	"slices"

	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// farthest is a distance that reaches either end of any list.
const farthest = math.MaxInt32 / 2

// list is the pane of rows. It draws only those that show.
type list struct {
	standings *standings
	view      view
	roots     []*tree.Node
	rows      []*tree.Node
	// cursor and top are indexes into rows.
	cursor, top   int
	width, height int
	// narrowed is set where a search or a filter leaves changes out.
	narrowed bool
	// fitted is the size that the rows were opened to fit. They follow a resize
	// until the reviewer opens or closes one, and so makes them settled.
	fitted  [2]int
	settled bool
}

// current is the row under the cursor, or nil in an empty list.
func (l *list) current() *tree.Node {
	if len(l.rows) == 0 {
		return nil
	}
	return l.rows[l.cursor]
}

// refresh lists the rows anew, and puts the cursor on the row or, if that no
// longer shows, on the nearest above it.
func (l *list) refresh(row *tree.Node) {
	l.rows, l.cursor = make([]*tree.Node, 0, len(l.rows)), 0
	for _, root := range l.roots {
		l.rows = root.Rows(l.rows)
	}
	for ; row != nil; row = row.Parent {
		if at := slices.Index(l.rows, row); at >= 0 {
			l.cursor = at
			return
		}
	}
}

// fit opens as much as a pane of that size has room for.
func (l *list) fit(width, height int) {
	l.width = width
	if size := [2]int{width, height}; !l.settled && size != l.fitted {
		l.fitted = size
		finished := l.standings.progress.ChangesReviewed == l.standings.progress.Changes
		tree.Fit(l.roots, height, l.heightOf, func(root *tree.Node) bool {
			return finished || l.standings.of(root).unreviewed
		})
		l.refresh(l.current())
	}
}

func (l *list) heightOf(row *tree.Node) int {
	key := rowAt{row, l.width}
	if _, known := l.standings.heights[key]; !known {
		l.standings.heights[key] = len(drawRow(row, l.standings, l.width-2))
	}
	return l.standings.heights[key]
}

// lines counts the list's lines, and gives up at the limit.
func (l *list) lines(limit int) int {
	lines := 0
	for i := 0; i < len(l.rows) && lines < limit; i++ {
		lines += l.heightOf(l.rows[i])
	}
	return lines
}

// resize scrolls so that the cursor's row shows, with the next ones if they fit.
func (l *list) resize(width, height int) {
	l.width, l.height = width, height
	if len(l.rows) == 0 || height == 0 {
		return
	}
	last := len(l.rows) - 1
	l.top = min(l.top, max(l.cursor-1, 0), l.topFor(last))
	l.top = min(max(l.top, l.topFor(min(l.cursor+2, last))), l.cursor)
}

// topFor is the first row that shows when the given one is at the bottom.
func (l *list) topFor(bottom int) int {
	room := l.height - l.heightOf(l.rows[bottom])
	for bottom > 0 {
		if room -= l.heightOf(l.rows[bottom-1]); room < 0 {
			break
		}
		bottom--
	}
	return bottom
}

func (l *list) move(by int) { l.cursor = max(min(l.cursor+by, len(l.rows)-1), 0) }

// toggle opens the row. An open row closes, and so does a change's parent.
func (l *list) toggle() {
	row := l.current()
	if row == nil {
		return
	}
	if !row.Opens() && row.Parent != nil {
		row = row.Parent
	}
	row.SetOpen(!row.Open)
	l.settled = true
	l.refresh(row)
}

func (l *list) openAll(open bool) {
	for _, root := range l.roots {
		if root.SetOpen(false); open {
			root.OpenDown(true)
		}
	}
	l.settled = true
	l.refresh(l.current())
}

// draw returns the lines that show and, for each, the index of its row.
func (l *list) draw(focused bool, query string) (lines []text.Line, rows []int) {
	for at := l.top; at < len(l.rows) && len(lines) < l.height; at++ {
		for i, line := range drawRow(l.rows[at], l.standings, l.width-2) {
			pointer := text.Space(2)
			if at == l.cursor && i == 0 {
				pointer = text.Strong.Text("❯ ")
			}
			if line = text.Cat(pointer, line.Mark(query)); at == l.cursor && focused {
				line = line.Fill(l.width).Selected()
			}
			lines, rows = append(lines, line), append(rows, at)
		}
	}
	return lines, rows
}

func (m *model) listPane() pane {
	l := &m.list
	p := pane{
		title: text.Plain.Text([]string{"By cause", "By module", "Findings"}[l.view] + m.narrowing()),
		badge: m.header.tally, caption: m.header.planLine,
		focused: !m.detailFocused && m.layout.sheet.height == 0,
	}
	if m.layout.detail.height == 0 && m.mode == browsing && m.hasRow() {
		p.caption = keyHint("tab", "details")
	}
	if m.narrowed() {
		p.badge = text.Plain.Textf("%d of %d", m.search.listed, len(m.report.Changes))
	}
	lines, rows := l.draw(!m.detailFocused, m.search.query)
	if len(l.rows) == 0 {
		lines = text.Muted.Text(m.whyEmpty()).Wrap(l.width, 0)
	} else if len(rows) > 0 {
		unseen := rows[len(rows)-1] + 1
		if len(rows) > l.height {
			unseen--
		}
		p.more = moreLabel(l.top, len(l.rows)-unseen, "")
	}
	p.lines = lines
	return p
}

func (m *model) whyEmpty() string {
	switch {
	case m.search.query != "" && m.search.index == nil:
		return "No address matches. Still reading attributes and values…"
	case m.narrowed():
		return "Nothing matches. Esc shows everything again."
	case m.list.view == findingsView:
		return cmp.Or(m.report.Verdict(), "No known hazard found.")
	}
	return "The plan lists no changes."
}
