// Package page owns what the screen has to read: the details of a row, the question
// before an approval, the overview and the help. It knows no keys and no scrolling.
package page

import (
	"fmt"
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// Page is prose and code, wrapped to a width so that nothing is cut.
type Page struct {
	Width int
	Rows  []Row
	// Folds is set where the page counts something instead of showing it.
	Folds bool
	// Source is the first snippet that an editor can open.
	Source *report.Snippet
}

// Row is one line of a page.
type Row struct {
	Line text.Line
	// IsCode is set until the line is highlighted, which waits until it shows.
	IsCode   bool
	Language string
}

// Add writes a line, wrapped.
func (p *Page) Add(parts ...text.Line) { p.hang(nil, text.Cat(parts...)) }

// hang writes the body beside the lead, and its further lines under its first.
func (p *Page) hang(lead, body text.Line) {
	if len(body) == 0 {
		return
	}
	for _, line := range text.Cat(lead, body).Wrap(p.Width, lead.Width()) {
		p.Rows = append(p.Rows, Row{Line: line})
	}
}

// margin writes the body with the lead before each of its lines.
func (p *Page) margin(lead, body text.Line) {
	for _, line := range body.Wrap(p.Width-lead.Width(), 0) {
		p.Rows = append(p.Rows, Row{Line: text.Cat(lead, line)})
	}
}

// item writes an entry of a list. Its remark stands beside it or, rather than be
// torn in two, under it.
func (p *Page) item(name, remark text.Line) {
	if beside := text.Join(text.Space(2), name, remark); beside.Width()+2 <= p.Width {
		name, remark = beside, nil
	}
	for _, line := range text.Cat(text.Space(2), name).Wrap(p.Width, 4) {
		p.Rows = append(p.Rows, Row{Line: line})
	}
	p.hang(text.Space(4), remark)
}

// title repeats the pane's title if the border has no room for all of it.
func (p *Page) title(title string) {
	if line := text.Strong.Text(title); line.Width() > p.Width-5 {
		p.Add(line)
	}
}

// paragraphs is hang for text that has line breaks of its own.
func (p *Page) paragraphs(lead text.Line, tone text.Tone, body string) {
	for line := range strings.Lines(body) {
		p.hang(lead, tone.Text(strings.TrimRight(line, "\r\n")))
		lead = text.Space(lead.Width())
	}
}

// code is hang for a line that is to be highlighted.
func (p *Page) code(lead, body text.Line, language string) {
	for _, line := range text.Cat(lead, body).Wrap(p.Width, lead.Width()+2) {
		p.Rows = append(p.Rows, Row{line, true, language})
	}
}

// listing writes lines of code behind a rule.
func (p *Page) listing(indent int, code, language string) {
	lead := text.Cat(text.Space(indent), text.Rule.Text("│ "))
	for line := range strings.Lines(code) {
		p.code(lead, text.Code.Text(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "  ")), language)
	}
}

// snippet writes where in the source something is, and what stands there.
func (p *Page) snippet(indent int, s *report.Snippet) {
	if s == nil {
		return
	}
	where := fmt.Sprintf("%s:%d", s.File, s.Line)
	if p.Source == nil && s.OnDisk != "" {
		p.Source, where = s, where+" (e opens it)"
	}
	p.hang(text.Space(indent), text.Muted.Text(where))
	p.listing(indent, s.Text, "hcl")
}

// gap leaves one empty line before whatever comes next.
func (p *Page) gap() {
	if n := len(p.Rows); n > 0 && len(p.Rows[n-1].Line) > 0 {
		p.Rows = append(p.Rows, Row{})
	}
}

func (p *Page) heading(title string) {
	p.gap()
	p.Add(text.Strong.Text(title))
}

// fold counts what the o key would show.
func (p *Page) fold(indent int, what string) {
	p.Folds = true
	p.hang(text.Space(indent), text.Muted.Text("… "+what))
}
