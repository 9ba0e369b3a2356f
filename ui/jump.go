package ui

import (
	"planreview/analysis/report"
	"planreview/ui/internal/tree"
)

// place is all that is needed to come back to a row.
type place struct {
	list   list
	row    *tree.Node
	query  string
	filter filter
}

// cause is the group that the row is listed under, or else its change's own.
func cause(row *tree.Node) *report.Group {
	if above := row.Cause(); above != nil {
		return above.Groups[0]
	}
	return row.Changes[0].Group
}

// upstream is the change that the row follows from, or nil. A finding follows
// from its change.
func (m *model) upstream() *report.Change {
	c := m.change()
	if c == nil || m.list.view == findingsView {
		return c
	}
	group := cause(m.list.current())
	for _, link := range c.Links {
		if link.Group == group && link.From != nil {
			return link.From
		}
	}
	return nil
}

func (m *model) jumpUpstream() {
	target := m.upstream()
	if target == nil {
		if m.change() == nil {
			m.say("Upstream leads from one change to another: pick a change first.")
		} else {
			m.say("No change is upstream of this one: its cause enters here.")
		}
		return
	}
	m.leaveTrail()
	if m.list.view == findingsView || !m.reveal(target) {
		m.filter = filter{}
		m.search.set("")
		m.rearrange(causeView)
		m.arrange()
		m.reveal(target)
	}
}

func (m *model) leaveTrail() {
	m.trail = append(m.trail, place{m.list, m.list.current(), m.search.field.Value(), m.filter})
}

func (m *model) comeBack() {
	if !m.hasJumped() {
		m.say("There is no jump to come back from.")
		return
	}
	last := m.trail[len(m.trail)-1]
	m.trail, m.list, m.filter = m.trail[:len(m.trail)-1], last.list, last.filter
	m.search.set(last.query)
	m.keeper()
	m.list.refresh(last.row)
	if last.row != nil && m.list.current() != last.row && last.row.Kind == tree.Change {
		m.reveal(last.row.Changes[0])
	}
}
