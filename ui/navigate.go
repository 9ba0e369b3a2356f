package ui

import (
	"cmp"

	"planreview/analysis/report"
	"planreview/ui/internal/tree"
)

// change is the one change under the cursor, or nil.
func (m *model) change() *report.Change {
	if row := m.list.current(); row != nil && len(row.Changes) == 1 && !row.Opens() {
		return row.Changes[0]
	}
	return nil
}

func (m *model) move(by int) {
	if m.detailFocused {
		m.detail.scroll(by)
	} else {
		m.list.move(by)
	}
}

func (m *model) movePage(direction int) {
	if m.detailFocused {
		m.detail.turn(direction)
	} else {
		m.list.move(direction * max(m.list.height/2, 1))
	}
}

func (m *model) moveOut() {
	switch row := m.list.current(); {
	case m.detailFocused || row == nil:
		m.detailFocused = false
	case row.Parent != nil:
		m.list.refresh(row.Parent)
	case row.Open:
		m.list.toggle()
	}
}

func (m *model) enter() {
	if m.rowIsClosed() {
		m.list.toggle()
	} else {
		m.detailFocused = !m.detailFocused
	}
}

func (m *model) escape() {
	switch {
	case m.detailFocused:
		m.detailFocused = false
	case m.search.query != "":
		m.clearSearch()
	case m.filter.keep != nil:
		m.filter = filter{}
		m.rearrangeInPlace(m.list.view)
	case m.list.view == findingsView:
		m.toggleFindings()
	}
}

// seek moves the cursor to the next row that is wanted, going round the end.
func (m *model) seek(direction int, wanted func(*tree.Node) bool) bool {
	rows := m.list.rows
	for step := 1; step <= len(rows); step++ {
		if at := (m.list.cursor + direction*step + len(rows)) % len(rows); wanted(rows[at]) {
			m.list.cursor = at
			return true
		}
	}
	return false
}

// seekUnreviewed goes no deeper than the cursor is: from a cause to a cause,
// from a change to a change.
func (m *model) seekUnreviewed(direction int) bool {
	from := m.list.current()
	return m.seek(direction, func(row *tree.Node) bool {
		return row.Depth <= from.Depth && !row.Also && m.standings.of(row).unreviewed
	})
}

func (m *model) moveOnIfReviewed() {
	if m.hasRow() && !m.standings.of(m.list.current()).unreviewed {
		m.seekUnreviewed(1)
	}
}

func (m *model) nextUnreviewed(direction int) {
	if !m.seekUnreviewed(direction) {
		m.say("%s", cmp.Or(m.whatIsLeft(), "Nothing that is listed is unreviewed."))
	}
}

func (m *model) nextMatch(direction int) {
	if !m.narrowed() {
		m.say("Nothing is being searched for: / starts a search.")
		return
	}
	m.seek(direction, func(row *tree.Node) bool { return !row.Opens() || row.Kind == tree.Alike && !row.Open })
}
