package ui

import (
	"strings"

	"planreview/ui/internal/text"
)

// pane is a frame around some lines, with words set into its border.
type pane struct {
	// title and badge are at the top; caption and more at the bottom.
	title, badge, caption, more text.Line
	lines                       []text.Line
	focused                     bool
}

func (p pane) draw(in area) []text.Line {
	if in.height < 2 {
		return make([]text.Line, in.height)
	}
	tone, title := text.Rule, p.title
	if p.focused {
		tone, title = text.Plain, title.In(text.Strong)
	}
	width, height := in.inside()
	drawn := []text.Line{border(tone, "╭", title, p.badge, "╮", in.width)}
	for i := range height {
		var line text.Line
		if i < len(p.lines) {
			line = p.lines[i]
		}
		drawn = append(drawn, text.Cat(tone.Text("│ "), line.Fill(width), tone.Text(" │")))
	}
	if p.caption.Width()+p.more.Width()+8 > in.width {
		p.caption = nil
	}
	return append(drawn, border(tone, "╰", p.caption, p.more, "╯", in.width))
}

func border(tone text.Tone, start string, left, right text.Line, end string, width int) text.Line {
	padded := func(words text.Line, room int) text.Line {
		if len(words) == 0 || room < 3 {
			return nil
		}
		return text.Cat(text.Space(1), words.Cut(room-2), text.Space(1))
	}
	right = padded(right, width-4)
	left = padded(left, width-4-right.Width())
	rule := strings.Repeat("─", max(width-4-left.Width()-right.Width(), 0))
	return text.Cat(tone.Text(start+"─"), left, tone.Text(rule), right, tone.Text("─"+end))
}

// moreLabel counts what is scrolled out of a pane.
func moreLabel(above, below int, unit string) text.Line {
	var up, down text.Line
	if above > 0 {
		up = text.Muted.Textf("↑ %d", above)
	}
	if below > 0 {
		down = text.Muted.Textf("↓ %d more%s", below, unit)
	}
	return text.Join(text.Space(2), up, down)
}
