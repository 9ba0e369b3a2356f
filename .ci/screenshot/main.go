// Command screenshot draws what `tmux capture-pane -p -e` prints as an SVG picture.
package main

import (
	"bufio"
	"flag"
	"fmt"
	"html"
	"io"
	"log"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/cellbuf"
)

// Sizes in pixels.
const (
	cellWidth  = 8.4
	cellHeight = 18.0
	margin     = 12.0
)

// look is how a run of cells is drawn.
type look struct {
	ink, paper   string
	bold, italic bool
}

func main() {
	light := flag.Bool("light", false, "draw on a light background")
	flag.Parse()
	captured, err := io.ReadAll(os.Stdin)
	if err != nil {
		log.Fatal(err)
	}
	base := look{ink: "#d8dee4", paper: "#15181d"}
	if *light {
		base = look{ink: "#1f2328", paper: "#ffffff"}
	}
	out := bufio.NewWriter(os.Stdout)
	draw(out, strings.TrimSuffix(string(captured), "\n"), base)
	if err := out.Flush(); err != nil {
		log.Fatal(err)
	}
}

func draw(out io.Writer, captured string, base look) {
	lines, columns := strings.Split(captured, "\n"), 0
	for _, line := range lines {
		columns = max(columns, ansi.StringWidth(line))
	}
	screen := cellbuf.NewBuffer(columns, len(lines))
	cellbuf.SetContent(screen, captured)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %.0f %.0f" font-size="14" `+
		`font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace">`+"\n"+`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n",
		float64(columns)*cellWidth+2*margin, float64(len(lines))*cellHeight+2*margin, base.paper)
	for y := range lines {
		for x := 0; x < columns; {
			first, run := screen.Cell(x, y), ""
			end := x
			for ; end < columns && (end == x || joins(first, screen.Cell(end, y))); end++ {
				run += screen.Cell(end, y).String()
			}
			drawRun(out, run, x, y, end-x, lookOf(first.Style, base), base)
			x = end
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, "</svg>")
}

// joins keeps runs to one word or one repeated symbol, so that every font stays
// on the grid.
func joins(first, next *cellbuf.Cell) bool {
	inWord := func(c *cellbuf.Cell) bool { return c.Rune > ' ' && c.Rune < 0x7f }
	return first.Style.Equal(&next.Style) && (inWord(first) && inWord(next) || first.Rune == next.Rune && first.Rune != '│')
}

func lookOf(style cellbuf.Style, l look) look {
	hex := func(c ansi.Color) string {
		r, g, b, _ := c.RGBA()
		return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	if style.Fg != nil {
		l.ink = hex(style.Fg)
	}
	if style.Bg != nil {
		l.paper = hex(style.Bg)
	}
	if style.Attrs.Contains(cellbuf.ReverseAttr) {
		l.ink, l.paper = l.paper, l.ink
	}
	l.bold, l.italic = style.Attrs.Contains(cellbuf.BoldAttr), style.Attrs.Contains(cellbuf.ItalicAttr)
	return l
}

func drawRun(out io.Writer, run string, column, row, cells int, l, base look) {
	x, y, width := margin+float64(column)*cellWidth, margin+float64(row)*cellHeight, float64(cells)*cellWidth
	if l.paper != base.paper {
		fmt.Fprintf(out, `<rect x="%.1f" y="%.0f" width="%.1f" height="%.0f" fill="%s"/>`, x, y, width+1, cellHeight, l.paper)
	}
	if strings.TrimSpace(run) == "" {
		return
	}
	// Borders are drawn as lines, since no font's would meet.
	borders := map[rune]string{
		'─': fmt.Sprintf("m0 9h%.1f", width), '│': "m4.2 0v18", '├': "m4.2 0v18m0-9h4.2", '└': "m4.2 0v9h4.2",
		'╭': "m8.4 9q-4.2 0-4.2 4.2v4.8", '╮': "m0 9q4.2 0 4.2 4.2v4.8",
		'╰': "m4.2 0v4.8q0 4.2 4.2 4.2", '╯': "m4.2 0v4.8q0 4.2-4.2 4.2",
	}
	if path, isBorder := borders[[]rune(run)[0]]; isBorder {
		fmt.Fprintf(out, `<path d="M%.1f %.0f%s" fill="none" stroke="%s"/>`, x, y, path, l.ink)
		return
	}
	var font string
	if l.bold {
		font += ` font-weight="bold"`
	}
	if l.italic {
		font += ` font-style="italic"`
	}
	fmt.Fprintf(out, `<text x="%.1f" y="%.0f" textLength="%.1f" fill="%s"%s>%s</text>`, x, y+14, width, l.ink, font, html.EscapeString(run))
}
