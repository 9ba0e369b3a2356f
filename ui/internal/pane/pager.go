package pane

import "planreview/ui/internal/page"

// pager shows a part of a page.
type pager struct {
	page        page.Page
	top, height int
}

func (p *pager) show(shown page.Page) {
	for n := len(shown.Rows); n > 0 && len(shown.Rows[n-1].Line) == 0; n-- {
		shown.Rows = shown.Rows[:n-1]
	}
	p.page = shown
}

// Scroll moves by so many lines, and stops at either end.
func (p *pager) Scroll(by int) { p.top = max(min(p.top+by, len(p.page.Rows)-p.height), 0) }

// Turn scrolls by nearly a pane's height.
func (p *pager) Turn(direction int) { p.Scroll(direction * max(p.height-2, 1)) }

// Below counts the lines that are scrolled out at the bottom.
func (p *pager) Below() int { return max(len(p.page.Rows)-p.top-p.height, 0) }

// IsCut reports whether the page is longer than the pane.
func (p *pager) IsCut() bool { return len(p.page.Rows) > p.height }

func (p *pager) visible() []page.Row { return p.page.Rows[p.top : len(p.page.Rows)-p.Below()] }
