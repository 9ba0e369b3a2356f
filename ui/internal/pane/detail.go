package pane

import (
	"slices"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/label"
	"planreview/ui/internal/page"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// Detail is the pane that tells all about the row under the cursor.
type Detail struct {
	pager
	review *review.Review
	syntax *text.Syntax
	diffs  page.Diffs
	// row and query are what the page was written for.
	row      *tree.Node
	query    string
	unfolded bool
	outdated bool
	// late is the diff that the page lacks, and awaited the last one waited for.
	late, awaited *page.DiffJob
	// seeking is set until the page has been scrolled to what a search found.
	seeking bool
}

// NewDetail makes the pane, empty.
func NewDetail(rv *review.Review) *Detail {
	return &Detail{review: rv, syntax: text.NewSyntax(), diffs: page.Diffs{}}
}

// Follow writes the page anew if the list's row, or what is said of it, has changed.
func (d *Detail) Follow(list *Browser, in Area) {
	row := list.Current()
	moved := row != d.row || list.search.query != d.query
	if moved {
		d.row, d.query, d.top, d.unfolded = row, list.search.query, 0, false
		d.seeking = d.query != "" && list.Change() != nil
		d.diffs.Trim()
	}
	if width, height := in.Inside(); moved || d.outdated || width != d.page.Width || height != d.height {
		d.height = height
		d.write(width)
	}
	if d.seeking && d.late == nil {
		d.scrollToMatch()
		d.seeking = d.late != nil
	}
	d.Scroll(0)
}

// Outdate has the page written again before it next shows.
func (d *Detail) Outdate() { d.outdated = true }

// LateDiff returns the diff that the page lacks, once, or else nil.
func (d *Detail) LateDiff() *page.DiffJob {
	if d.late == nil || d.late == d.awaited {
		return nil
	}
	d.awaited = d.late
	return d.late
}

func (d *Detail) write(width int) {
	written, late := page.Details(d.row, page.Options{Review: d.review, Width: width, Height: d.height, Unfolded: d.unfolded, Diffs: d.diffs})
	d.outdated, d.late = false, late
	d.show(written)
}

// scrollToMatch shows why a change matches, even if that is folded away.
func (d *Detail) scrollToMatch() {
	if text.Plain.Text(label.Row(d.row)).Contains(d.query) {
		return
	}
	matches := func(row page.Row) bool { return row.Line.Contains(d.query) }
	if !slices.ContainsFunc(d.page.Rows, matches) {
		d.unfolded = true
		d.write(d.page.Width)
	}
	if at := slices.IndexFunc(d.page.Rows, matches); at >= d.height {
		d.top = at - d.height/2
	}
}

// ToggleUnfolded shows what the page leaves out, or folds it again. It reports
// whether there is anything.
func (d *Detail) ToggleUnfolded() bool {
	if !d.unfolded && !d.page.Folds {
		return false
	}
	d.unfolded, d.outdated = !d.unfolded, true
	return true
}

// Source is the place in the code that the page shows and an editor can open, or nil.
func (d *Detail) Source() *report.Snippet { return d.page.Source }

// Frame draws the lines that show.
func (d *Detail) Frame() Frame {
	if d.row == nil {
		return Frame{}
	}
	f := Frame{Title: text.Plain.Text(label.Row(d.row)), More: moreLabel(d.top, d.Below(), " (ctrl+d)")}
	if d.row.Kind == tree.Change {
		f.Title = text.Plain.Text(label.Name(d.row.Changes[0]))
	}
	if d.page.Folds && !d.unfolded {
		f.Caption = label.Key("o", "unfolds")
	}
	rows := d.visible()
	for i := range rows {
		if rows[i].IsCode {
			rows[i] = page.Row{Line: d.syntax.Highlight(rows[i].Line, rows[i].Language)}
		}
		f.Lines = append(f.Lines, rows[i].Line.Mark(d.query))
	}
	return f
}
