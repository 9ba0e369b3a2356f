package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// detail is the pane that tells all about the row under the cursor.
type detail struct {
	pager
	syntax *text.Syntax
	store  diffStore
	// row and query are what the page was written for.
	row      *tree.Node
	query    string
	unfolded bool
	outdated bool
	// late is the diff that the page lacks, and awaited the last one waited for.
	late, awaited *diffJob
	// seeking is set until the page has been scrolled to what a search found.
	seeking bool
}

// writer writes the page about one row.
type writer struct {
	page
	review   *review.Review
	unfolded bool
	store    diffStore
	late     *diffJob
	// cause is the title of the cause that the row stands for, or is listed under.
	cause string
}

// showDetail writes the page anew if what it tells of has changed.
func (m *model) showDetail(width, height int) {
	d, row := &m.detail, m.list.current()
	moved := row != d.row || m.search.query != d.query
	if moved {
		d.row, d.query, d.top, d.unfolded = row, m.search.query, 0, false
		d.seeking = d.query != "" && m.change() != nil
		d.store.trim()
	}
	d.height = height
	if moved || d.outdated || width != d.page.width {
		d.write(m.review, width)
	}
	if d.seeking && d.late == nil {
		d.scrollToMatch(m.review)
		d.seeking = d.late != nil
	}
	d.scroll(0)
}

// awaitDiff has the page written again once its late diff is there.
func (d *detail) awaitDiff() tea.Cmd {
	job := d.late
	if job == nil || job == d.awaited {
		return nil
	}
	d.awaited = job
	return func() tea.Msg {
		<-job.done
		return continueMsg(func(m *model) tea.Cmd {
			m.detail.outdated = true
			return nil
		})
	}
}

func (d *detail) write(rv *review.Review, width int) {
	w := writer{page: page{width: width}, review: rv, store: d.store, unfolded: d.unfolded}
	if above := d.row.Cause(); above != nil {
		w.cause = report.Printable(above.Label)
	}
	switch {
	case d.row == nil:
	case d.row.Kind == tree.Change:
		w.aboutChange(d.row)
	case d.row.Kind == tree.Finding:
		w.aboutFindings(d.row)
	case d.row.Kind == tree.Alike:
		w.aboutAlike(d.row)
	default:
		w.aboutMany(d.row)
	}
	d.outdated, d.late = false, w.late
	d.show(w.page)
}

// scrollToMatch shows why a change matches, even if that is folded away.
func (d *detail) scrollToMatch(rv *review.Review) {
	if text.Plain.Text(rowName(d.row)).Contains(d.query) {
		return
	}
	matches := func(row pageRow) bool { return row.line.Contains(d.query) }
	if !slices.ContainsFunc(d.page.rows, matches) {
		d.unfolded = true
		d.write(rv, d.page.width)
	}
	if at := slices.IndexFunc(d.page.rows, matches); at >= d.height {
		d.top = at - d.height/2
	}
}

func (m *model) toggleUnfolded() {
	if !m.detail.unfolded && !m.detail.page.folds {
		m.say("Nothing is folded here.")
		return
	}
	m.detail.unfolded, m.detail.outdated = !m.detail.unfolded, true
}

func (m *model) detailPane() pane {
	d := &m.detail
	p := pane{focused: m.detailFocused && m.layout.sheet.height == 0}
	if d.row == nil {
		return p
	}
	p.title = text.Plain.Text(rowName(d.row))
	if d.row.Kind == tree.Change {
		p.title = text.Plain.Text(shortName(d.row.Changes[0]))
	}
	if m.layout.list.height == 0 {
		p.badge = statusGlyph(m.standings.of(d.row).status)
	}
	if m.detailHasFolds() {
		p.caption = keyHint("o", "unfolds")
	}
	p.more = moreLabel(d.top, d.below(), " (ctrl+d)")
	rows := d.visible()
	for i := range rows {
		if rows[i].code {
			rows[i] = pageRow{line: d.syntax.Highlight(rows[i].line, rows[i].language)}
		}
		p.lines = append(p.lines, rows[i].line.Mark(d.query))
	}
	return p
}

// labelWidth is the margin in which the labels of a page stand.
const labelWidth = 6

func label(name string) text.Line { return text.Strong.Text(name).Fill(labelWidth) }

// shown is how many of n things to show where only so many are wanted. A fold
// never stands for just one.
func (w *writer) shown(n, wanted int) int {
	if w.unfolded || n <= wanted+1 {
		return n
	}
	return wanted
}
