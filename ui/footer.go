package ui

import (
	"slices"

	"planreview/analysis/review"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// footer is the search field or the last key's message, with the keys that are
// of use now.
func (m *model) footer(width int) []text.Line {
	lead := m.message
	switch {
	case m.mode == searching:
		lead = m.search.view(width)
	case m.mode == noting && len(lead) > 0, lead.Width() > width:
		return append(clip(lead.Wrap(width, 0), 4), m.hints(width))
	case len(lead) == 0:
		return []text.Line{m.hints(width)}
	}
	return []text.Line{text.Spread(lead, m.hints(width-lead.Width()-3), width)}
}

// hints drops what does not fit from the end, the pinned ones last.
func (m *model) hints(width int) text.Line {
	offered := where(m.keys, func(b binding) bool {
		return b.mode == m.mode && b.hint != "" && (b.offered == nil || b.offered(m))
	})
	for {
		var line text.Line
		dropped := 0
		for i, b := range offered {
			line = text.Join(text.Space(2), line, keyHint(b.keys[0], b.hint))
			if !b.stays {
				dropped = i
			}
		}
		if line.Width() <= max(width, 0) {
			return line
		}
		offered = slices.Delete(offered, dropped, dropped+1)
	}
}

func keyHint(key, does string) text.Line {
	return text.Cat(text.Strong.Text(key), text.Muted.Text(" "+does))
}

// clip keeps at most n lines, and marks the last if there were more.
func clip(lines []text.Line, n int) []text.Line {
	if len(lines) <= n {
		return lines
	}
	last := lines[n-1]
	return append(lines[:n-1:n-1], text.Cat(last, lines[n]).Cut(last.Width()))
}

// The conditions under which the footer offers a key.

func (m *model) hasRow() bool { return m.list.current() != nil }

func (m *model) canDecide() bool {
	return m.hasRow() && m.standings.of(m.list.current()).status != review.None
}

func (m *model) hasUnreviewed() bool {
	return m.standings.progress.ChangesReviewed < m.standings.progress.Changes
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
