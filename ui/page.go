package ui

import (
	"fmt"
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// page is prose and code, wrapped to a width so that nothing is cut.
type page struct {
	width int
	rows  []pageRow
	// folds is set where the page counts something instead of showing it.
	folds bool
	// source is the first snippet that an editor can open.
	source *report.Snippet
}

type pageRow struct {
	line text.Line
	// code is set until the line is highlighted, which waits until it shows.
	code     bool
	language string
}

func (p *page) add(parts ...text.Line) { p.hang(nil, text.Cat(parts...)) }

// hang writes the body beside the lead, and its further lines under its first.
func (p *page) hang(lead, body text.Line) {
	if len(body) == 0 {
		return
	}
	for _, line := range text.Cat(lead, body).Wrap(p.width, lead.Width()) {
		p.rows = append(p.rows, pageRow{line: line})
	}
}

// margin writes the body with the lead before each of its lines.
func (p *page) margin(lead, body text.Line) {
	for _, line := range body.Wrap(p.width-lead.Width(), 0) {
		p.rows = append(p.rows, pageRow{line: text.Cat(lead, line)})
	}
}

// item writes an entry of a list. Its remark stands beside it or, rather than be
// torn in two, under it.
func (p *page) item(name, remark text.Line) {
	if beside := text.Join(text.Space(2), name, remark); beside.Width()+2 <= p.width {
		name, remark = beside, nil
	}
	for _, line := range text.Cat(text.Space(2), name).Wrap(p.width, 4) {
		p.rows = append(p.rows, pageRow{line: line})
	}
	p.hang(text.Space(4), remark)
}

// title repeats the pane's title if the border has no room for all of it.
func (p *page) title(title string) {
	if line := text.Strong.Text(title); line.Width() > p.width-5 {
		p.add(line)
	}
}

// paragraphs is hang for text that has line breaks of its own.
func (p *page) paragraphs(lead text.Line, tone text.Tone, body string) {
	for line := range strings.Lines(body) {
		p.hang(lead, tone.Text(strings.TrimRight(line, "\r\n")))
		lead = text.Space(lead.Width())
	}
}

// code is hang for a line that is to be highlighted.
func (p *page) code(lead, body text.Line, language string) {
	for _, line := range text.Cat(lead, body).Wrap(p.width, lead.Width()+2) {
		p.rows = append(p.rows, pageRow{line, true, language})
	}
}

// listing writes lines of code behind a rule.
func (p *page) listing(indent int, code, language string) {
	lead := text.Cat(text.Space(indent), text.Rule.Text("│ "))
	for line := range strings.Lines(code) {
		p.code(lead, text.Code.Text(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "  ")), language)
	}
}

// snippet writes where in the source something is, and what stands there.
func (p *page) snippet(indent int, s *report.Snippet) { p.snippetIn("hcl", indent, s) }

func (p *page) snippetIn(language string, indent int, s *report.Snippet) {
	if s == nil {
		return
	}
	where := fmt.Sprintf("%s:%d", s.File, s.Line)
	if p.source == nil && s.OnDisk != "" {
		p.source, where = s, where+" (e opens it)"
	}
	p.hang(text.Space(indent), text.Muted.Text(where))
	p.listing(indent, s.Text, language)
}

// gap leaves one empty line before whatever comes next.
func (p *page) gap() {
	if n := len(p.rows); n > 0 && len(p.rows[n-1].line) > 0 {
		p.rows = append(p.rows, pageRow{})
	}
}

func (p *page) heading(title string) {
	p.gap()
	p.add(text.Strong.Text(title))
}

// fold counts what the o key would show.
func (p *page) fold(indent int, what string) {
	p.folds = true
	p.hang(text.Space(indent), text.Muted.Text("… "+what))
}

// pager shows a part of a page.
type pager struct {
	page        page
	top, height int
}

func (p *pager) show(shown page) {
	for n := len(shown.rows); n > 0 && len(shown.rows[n-1].line) == 0; n-- {
		shown.rows = shown.rows[:n-1]
	}
	p.page = shown
}

func (p *pager) scroll(by int) { p.top = max(min(p.top+by, len(p.page.rows)-p.height), 0) }

func (p *pager) turn(direction int) { p.scroll(direction * max(p.height-2, 1)) }

func (p *pager) below() int { return max(len(p.page.rows)-p.top-p.height, 0) }

func (p *pager) visible() []pageRow { return p.page.rows[p.top : len(p.page.rows)-p.below()] }
