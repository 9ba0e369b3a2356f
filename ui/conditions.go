package ui

import (
	"planreview/analysis/review"
	"planreview/ui/internal/tree"
)

// This file holds the conditions under which a key is of use.

func (m *model) hasRow() bool { return m.list.current() != nil }

func (m *model) canDecide() bool {
	return m.hasRow() && m.standings.of(m.list.current()).status != review.None
}

func (m *model) hasUnreviewed() bool {
	return m.standings.progress.Awaiting > 0
}

func (m *model) rowIsClosed() bool {
	row := m.list.current()
	return row != nil && !m.detailFocused && (row.Kind == tree.Rest || row.Opens() && !row.Open)
}

func (m *model) detailIsCut() bool {
	return m.hasRow() && !m.detailFocused && !m.rowIsClosed() && (m.layout.detail.height == 0 || m.detail.below() > 0)
}

func (m *model) detailHasFolds() bool { return m.detail.page.folds && !m.detail.unfolded }

func (m *model) sheetIsCut() bool { return len(m.sheet.page.rows) > m.sheet.height }

func (m *model) hasJumped() bool { return len(m.trail) > 0 }

func (m *model) offersWayBack() bool { return m.hasJumped() && m.list.view != findingsView }

func (m *model) isSearched() bool { return m.search.query != "" }

func (m *model) hasUpstream() bool { return m.upstream() != nil }

func (m *model) hasPaste() bool { return m.paste() != "" }

func (m *model) hasSourceOnDisk() bool { return m.detail.page.source != nil }

func (m *model) offersFindings() bool {
	return len(m.report.Findings) > 0 && m.list.view != findingsView
}

func (m *model) narrowed() bool { return m.search.query != "" || m.filter.keep != nil }

func (m *model) canEscape() bool {
	return m.detailFocused || m.narrowed() || m.list.view == findingsView
}
