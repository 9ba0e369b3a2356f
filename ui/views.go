package ui

import (
	"slices"

	"planreview/analysis/report"
	"planreview/ui/internal/tree"
)

// view is a way to arrange the list.
type view uint8

const (
	causeView view = iota
	moduleView
	findingsView
)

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
		m.openMatches(roots)
	}
	m.list = list{standings: m.standings, view: to, roots: roots, narrowed: m.narrowed(), settled: m.narrowed()}
	m.list.refresh(nil)
	if m.search.query != "" && len(roots) > 0 && roots[0].Opens() {
		m.nextMatch(1)
	}
}

// openMatches shows all that a search finds. Of what a filter leaves, it opens
// only as much as anyone would scroll through.
func (m *model) openMatches(roots []*tree.Node) {
	const mostOpened = 1000
	searched, opened := m.search.query != "", 0
	for _, root := range roots {
		if searched || opened < mostOpened {
			root.OpenDown(searched)
			opened += len(root.Changes)
		}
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
