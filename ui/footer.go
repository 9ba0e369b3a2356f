package ui

import (
	"slices"

	"planreview/ui/internal/text"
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
