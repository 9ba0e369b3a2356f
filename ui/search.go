package ui

import (
	"strings"

	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// search narrows the list to the changes that hold a text, in any case.
type search struct {
	field textinput.Model
	// query is the field's text in lower case.
	query string
	// index holds the text of each of the report's changes. It is made in the
	// background when the first search opens; until then only names match.
	index    []string
	indexing bool
	// listed counts the changes that search and filter leave.
	listed int
}

func newSearch() search {
	field := textinput.New()
	field.KeyMap.Paste.Unbind() // It would run a clipboard program.
	field.Focus()
	return search{field: field}
}

func (s *search) set(typed string) {
	s.field.SetValue(typed)
	s.query = strings.ToLower(typed)
}

func (s *search) view(width int) text.Line {
	before, rest := withCaret(s.field.Value(), s.field.Position())
	return text.Cat(text.Strong.Text("/"), before.CutStart(width-3), rest).Cut(width)
}

// names is what a change is found by without its diff.
func names(c *report.Change) string {
	return report.Printable(strings.Join([]string{c.Unit.Name, c.Label(), c.MovedFrom, c.Summary}, "  "))
}

// buildIndex reads masked diffs only, so no search can confirm a guess at a secret.
func buildIndex(changes []*report.Change) []string {
	index := make([]string, len(changes))
	var all []byte
	for i, c := range changes {
		all = append(all[:0], names(c)...)
		for _, line := range c.Diff(true) {
			all = append(all, '\n')
			for _, span := range line.Spans {
				if span.Role != report.Remark {
					all = append(all, span.Text...)
				}
			}
		}
		index[i] = strings.ToLower(string(all))
	}
	return index
}

func (m *model) openSearch() tea.Cmd {
	m.mode, m.detailFocused = searching, false
	if m.search.query != "" {
		m.search.set("")
		m.rearrangeInPlace(m.list.view)
	}
	if m.search.indexing {
		return nil
	}
	m.search.indexing = true
	changes := m.report.Changes
	return func() tea.Msg {
		index := buildIndex(changes)
		return continueMsg(func(m *model) tea.Cmd {
			if m.search.index = index; m.search.query != "" {
				m.rearrangeInPlace(m.list.view)
			}
			return nil
		})
	}
}

func (m *model) typeQuery(key tea.KeyMsg) {
	m.search.field, _ = m.search.field.Update(key)
	if query := strings.ToLower(m.search.field.Value()); query != m.search.query {
		m.search.query = query
		m.rearrange(m.list.view)
	}
}

func (m *model) clearSearch() {
	m.mode = browsing
	if m.search.query != "" {
		m.search.set("")
		m.rearrangeInPlace(m.list.view)
	}
}

// keeper says which changes the search and the filter leave, and counts them.
// It is nil where neither is in use.
func (m *model) keeper() func(*report.Change) bool {
	if !m.narrowed() {
		return nil
	}
	kept := make(map[*report.Change]bool, len(m.report.Changes))
	for i, c := range m.report.Changes {
		if (m.filter.keep == nil || m.filter.keep(c)) && m.search.finds(i, c) {
			kept[c] = true
		}
	}
	m.search.listed = len(kept)
	return func(c *report.Change) bool { return kept[c] }
}

func (s *search) finds(i int, c *report.Change) bool {
	if s.index != nil {
		return strings.Contains(s.index[i], s.query)
	}
	return s.query == "" || strings.Contains(strings.ToLower(names(c)), s.query)
}

// narrowing is what the list's title says of the filter and the search.
func (m *model) narrowing() string {
	var words string
	if m.filter.keep != nil {
		words += " · only " + strings.ToLower(m.filter.name)
	}
	if m.search.query != "" {
		words += " · /" + m.search.field.Value()
		if m.search.index == nil {
			words += " · reading values…"
		}
	}
	return words
}
