package pane

import (
	"planreview/ui/internal/page"
	"planreview/ui/internal/text"
)

// Sheet is a pane that rises from the bottom: a question, a menu, a note or a
// page to read. The zero value is closed.
type Sheet struct {
	pager
	title string
	// write fills the page, again after each resize.
	write func(width int) page.Page
	// fills is set on a sheet that takes the whole body.
	fills bool
	// note or choices make the sheet a field or a menu.
	note    *Note
	choices []Choice
	chosen  int
}

// Choice is one line of a menu.
type Choice struct{ Name, Remark string }

// Question is a sheet as high as its page.
func Question(title string, write func(width int) page.Page) Sheet {
	return Sheet{title: title, write: write}
}

// Reader is a sheet that takes all the room.
func Reader(title string, write func(width int) page.Page) Sheet {
	return Sheet{title: title, write: write, fills: true}
}

// Menu is a sheet of numbered choices, with the cursor on one.
func Menu(title string, choices []Choice, chosen int) Sheet {
	return Sheet{title: title, choices: choices, chosen: chosen}
}

// Writer is a sheet that shows a note as it is typed.
func Writer(title string, note *Note) Sheet { return Sheet{title: title, note: note} }

// Place gives the sheet what it needs of the body.
func (s *Sheet) Place(body Area) Area {
	width, room := body.Inside()
	switch {
	case s.note != nil:
		s.page, s.top = s.note.page(width, room)
	case s.choices != nil:
		s.page, s.top = s.menu(width), s.chosen-room+1
	case s.write == nil:
		return Area{}
	case s.page.Width != width:
		s.show(s.write(width))
	}
	placed := body
	// A sliver of a pane above the sheet would tell nothing.
	if needed := len(s.page.Rows) + 2; !s.fills && needed+3 <= body.Height {
		placed.Top, placed.Height = body.Top+body.Height-needed, needed
	}
	_, s.height = placed.Inside()
	s.Scroll(0)
	return placed
}

// Frame draws the lines that show.
func (s *Sheet) Frame() Frame {
	f := Frame{Title: text.Plain.Text(s.title), More: moreLabel(s.top, s.Below(), ""), Focused: true}
	for _, row := range s.visible() {
		f.Lines = append(f.Lines, row.Line)
	}
	return f
}

func (s *Sheet) menu(width int) page.Page {
	widest := 0
	for _, c := range s.choices {
		widest = max(widest, len(c.Name))
	}
	menu := page.Page{Width: width}
	for i, c := range s.choices {
		line := text.Cat(text.Strong.Textf("%d  ", i+1), text.Plain.Text(c.Name).Fill(widest+2), text.Muted.Text(c.Remark))
		if i == s.chosen {
			line = text.Cat(text.Strong.Text("❯ "), line).Fill(width).Selected()
		} else {
			line = text.Cat(text.Space(2), line)
		}
		menu.Rows = append(menu.Rows, page.Row{Line: line})
	}
	return menu
}

// Step moves a menu's cursor, going round the end.
func (s *Sheet) Step(by int) { s.chosen = (s.chosen + by + len(s.choices)) % len(s.choices) }

// Chosen is the index of the choice under a menu's cursor.
func (s *Sheet) Chosen() int { return s.chosen }
