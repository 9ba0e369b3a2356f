package ui

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
)

// filter narrows the list to one kind of change. The zero value lists all.
type filter struct {
	name string
	keep func(*report.Change) bool
}

func (m *model) filters() []filter {
	return []filter{
		{"Destroys and replacements", (*report.Change).Destroys},
		{"Replacements", func(c *report.Change) bool { return c.Action == report.Replace }},
		{"Unknown collections", func(c *report.Change) bool {
			return slices.ContainsFunc(c.UnknownCollections, func(u report.UnknownCollection) bool { return u.Origin != report.Provider })
		}},
		{"Findings", func(c *report.Change) bool { return len(c.Findings) > 0 }},
		{"Unreviewed", m.review.Awaits},
		{name: "Everything"},
	}
}

func (m *model) openFilters() {
	menu := sheet{title: "Show"}
	for i, f := range m.filters() {
		count := len(m.report.Changes)
		if f.keep != nil {
			count = len(where(m.report.Changes, f.keep))
		}
		if f.keep != nil && f.name == m.filter.name {
			menu.chosen = i
		}
		menu.choices = append(menu.choices, choice{f.name, strconv.Itoa(count), func(m *model) tea.Cmd {
			m.filter, m.detailFocused = f, false
			m.rearrange(m.list.view)
			return nil
		}})
	}
	m.openSheet(choosing, menu)
}
