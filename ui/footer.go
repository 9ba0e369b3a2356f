package ui

import (
	"slices"

	"planreview/ui/internal/label"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// footer is the search field or the last key's message, with the keys that are
// of use now.
func (m *model) footer(width int) []text.Line {
	lead := m.message
	switch {
	case m.mode == searching:
		lead = m.list.SearchField(width)
	case m.mode == noting && len(lead) > 0, lead.Width() > width:
		return append(text.Clip(lead.Wrap(width, 0), 4), m.hints(width))
	case len(lead) == 0:
		return []text.Line{m.hints(width)}
	}
	return []text.Line{text.Spread(lead, m.hints(width-lead.Width()-3), width)}
}

// hints drops what does not fit from the end, the pinned ones last.
func (m *model) hints(width int) text.Line {
	offered := tree.Where(m.keys, func(b binding) bool {
		return b.mode == m.mode && b.hint != "" && (b.offered == nil || b.offered(m))
	})
	for {
		var line text.Line
		dropped := 0
		for i, b := range offered {
			line = text.Join(text.Space(2), line, label.Key(b.keys[0], b.hint))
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
