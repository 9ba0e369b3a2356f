package pane

import (
	"planreview/analysis/report"
	"planreview/ui/internal/tree"
)

// place is all that is needed to come back to a row.
type place struct {
	list   list
	row    *tree.Node
	query  string
	filter Filter
}

// Upstream is the change that the row follows from, or nil. A finding follows
// from its change.
func (b *Browser) Upstream() *report.Change {
	c := b.Change()
	if c == nil || b.ShowsFindings() {
		return c
	}
	group := b.Current().Group()
	for _, link := range c.Links {
		if link.Group == group && link.From != nil {
			return link.From
		}
	}
	return nil
}

// JumpTo puts the cursor on a change, and leaves whatever hides it.
func (b *Browser) JumpTo(target *report.Change) {
	b.leaveTrail()
	if b.ShowsFindings() || !b.reveal(target) {
		b.filter = Filter{}
		b.search.set("")
		b.rearrange(causeView)
		b.Fit(b.room)
		b.reveal(target)
	}
}

func (b *Browser) leaveTrail() {
	b.trail = append(b.trail, place{b.list, b.Current(), b.search.field.Value(), b.filter})
}

// HasJumped reports whether there is a place to come back to.
func (b *Browser) HasJumped() bool { return len(b.trail) > 0 }

// ComeBack returns to where the last jump started. There must be one.
func (b *Browser) ComeBack() {
	last := b.trail[len(b.trail)-1]
	b.trail, b.list, b.filter = b.trail[:len(b.trail)-1], last.list, last.filter
	b.search.set(last.query)
	b.keeper()
	b.refresh(last.row)
	if last.row != nil && b.Current() != last.row && last.row.Kind == tree.Change {
		b.reveal(last.row.Changes[0])
	}
}
