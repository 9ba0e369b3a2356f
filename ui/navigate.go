package ui

import (
	"cmp"
	"slices"

	"planreview/analysis/report"
	"planreview/ui/internal/tree"
)

// place is all that is needed to come back to a row.
type place struct {
	list   list
	row    *tree.Node
	query  string
	filter filter
}

// change is the one change under the cursor, or nil.
func (m *model) change() *report.Change {
	if row := m.list.current(); row != nil && len(row.Changes) == 1 && !row.Opens() {
		return row.Changes[0]
	}
	return nil
}

// rearrange shows the view, narrowed by the present search and filter.
func (m *model) rearrange(to view) {
	if m.list.standings != nil && !m.list.narrowed {
		m.whole[m.list.view] = m.list
	}
	if kept, ok := m.whole[to]; ok && !m.narrowed() {
		m.list = kept
		m.list.refresh(kept.current())
		return
	}
	builder := m.builder.Keeping(m.keeper())
	roots := []func() []*tree.Node{builder.ByCause, builder.ByModule, builder.Findings}[to]()
	if m.narrowed() {
		m.standings.forget()
		for _, root := range roots {
			root.OpenDown(m.search.query != "")
		}
	}
	m.list = list{standings: m.standings, view: to, roots: roots, narrowed: m.narrowed(), settled: m.narrowed()}
	m.list.refresh(nil)
	if m.search.query != "" && len(roots) > 0 && roots[0].Opens() {
		m.nextMatch(1)
	}
}

// rearrangeInPlace is rearrange that keeps the cursor on its change.
func (m *model) rearrangeInPlace(to view) {
	c := m.change()
	m.rearrange(to)
	if c != nil {
		m.arrange()
		m.reveal(c)
	}
}

// reveal puts the cursor on the change, if the list holds it.
func (m *model) reveal(c *report.Change) bool {
	row := tree.Reveal(m.list.roots, c)
	if row != nil {
		m.list.settled = true
		m.list.refresh(row)
	}
	return row != nil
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

func (m *model) toggleGrouping() {
	if m.list.view == moduleView {
		m.rearrangeInPlace(causeView)
	} else {
		m.rearrangeInPlace(moduleView)
	}
}

// toggleFindings opens the findings at the row's gravest, or goes back from them.
func (m *model) toggleFindings() {
	if m.list.view == findingsView {
		for m.hasJumped() && m.list.view == findingsView {
			m.comeBack()
		}
		return
	}
	var worst *report.Finding
	if row := m.list.current(); row != nil {
		worst = m.standings.of(row).worst
	}
	m.leaveTrail()
	m.rearrange(findingsView)
	m.list.cursor = max(slices.IndexFunc(m.list.rows, func(row *tree.Node) bool { return slices.Contains(row.Findings, worst) }), 0)
}

// cause is the group that the row is listed under, or else its change's own.
func cause(row *tree.Node) *report.Group {
	for above := row; above != nil; above = above.Parent {
		if above.Kind == tree.Cause {
			return above.Groups[0]
		}
	}
	return row.Changes[0].Group
}

// upstream is the change that the row follows from, or nil. A finding follows
// from its change.
func (m *model) upstream() *report.Change {
	c := m.change()
	if c == nil || m.list.view == findingsView {
		return c
	}
	group := cause(m.list.current())
	for _, link := range c.Links {
		if link.Group == group && link.From != nil {
			return link.From
		}
	}
	return nil
}

func (m *model) jumpUpstream() {
	target := m.upstream()
	if target == nil {
		if m.change() == nil {
			m.say("Upstream leads from one change to another: pick a change first.")
		} else {
			m.say("No change is upstream of this one: its cause enters here.")
		}
		return
	}
	m.leaveTrail()
	if m.list.view == findingsView || !m.reveal(target) {
		m.filter = filter{}
		m.search.set("")
		m.rearrange(causeView)
		m.arrange()
		m.reveal(target)
	}
}

func (m *model) leaveTrail() {
	m.trail = append(m.trail, place{m.list, m.list.current(), m.search.field.Value(), m.filter})
}

func (m *model) comeBack() {
	if !m.hasJumped() {
		m.say("There is no jump to come back from.")
		return
	}
	last := m.trail[len(m.trail)-1]
	m.trail, m.list, m.filter = m.trail[:len(m.trail)-1], last.list, last.filter
	m.search.set(last.query)
	m.keeper()
	m.list.refresh(last.row)
	if last.row != nil && m.list.current() != last.row && last.row.Kind == tree.Change {
		m.reveal(last.row.Changes[0])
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
