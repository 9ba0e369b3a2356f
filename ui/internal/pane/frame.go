// Package pane owns the parts of the screen: the header, the list, the details and
// the sheet. Each keeps its own state and draws itself; none knows the keys.
package pane

import (
	"strings"

	"planreview/ui/internal/text"
)

// Area is a rectangle of cells. A pane that does not show has no height.
type Area struct{ Left, Top, Width, Height int }

// Holds reports whether the cell lies in the area.
func (a Area) Holds(x, y int) bool {
	return x >= a.Left && x < a.Left+a.Width && y >= a.Top && y < a.Top+a.Height
}

// Inside is the size of what the area's border and padding leave.
func (a Area) Inside() (width, height int) { return max(a.Width-4, 1), max(a.Height-2, 0) }

// Frame is a border around some lines, with words set into it.
type Frame struct {
	// Title and Badge are at the top; Caption and More at the bottom.
	Title, Badge, Caption, More text.Line
	Lines                       []text.Line
	Focused                     bool
}

// Draw returns as many lines as the area is high.
func (f Frame) Draw(in Area) []text.Line { return f.draw(in, "╭", "╮") }

// DrawAbove draws two frames that share a line: the last of in is the first of below.
func (f Frame) DrawAbove(in Area, lower Frame, below Area) []text.Line {
	lower.Badge = f.More
	return append(f.Draw(in)[:in.Height-1], lower.draw(below, "├", "┤")...)
}

func (f Frame) draw(in Area, topLeft, topRight string) []text.Line {
	if in.Height < 2 {
		return make([]text.Line, in.Height)
	}
	tone, title := text.Rule, f.Title
	if f.Focused {
		tone, title = text.Plain, title.In(text.Strong)
	}
	width, height := in.Inside()
	drawn := []text.Line{border(tone, topLeft, title, f.Badge, topRight, in.Width)}
	for i := range height {
		var line text.Line
		if i < len(f.Lines) {
			line = f.Lines[i]
		}
		drawn = append(drawn, text.Cat(tone.Text("│ "), line.Fill(width), tone.Text(" │")))
	}
	if f.Caption.Width()+f.More.Width()+8 > in.Width {
		f.Caption = nil
	}
	return append(drawn, border(tone, "╰", f.Caption, f.More, "╯", in.Width))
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
