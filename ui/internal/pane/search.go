package pane

import (
	"maps"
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
	// index is made in the background when the first search opens. Until then only names match.
	index    *Index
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

// SearchField draws the query as it is typed.
func (b *Browser) SearchField(width int) text.Line {
	before, rest := withCaret(b.search.field.Value(), b.search.field.Position())
	return text.Cat(text.Strong.Text("/"), before.CutStart(width-3), rest).Cut(width)
}

// Indexer returns, once, the slow job that lets a search find attributes and values.
// Its result goes to SetIndex.
func (b *Browser) Indexer() func() *Index {
	if b.search.indexing {
		return nil
	}
	b.search.indexing = true
	changes := b.report.Changes
	return func() *Index { return buildIndex(changes) }
}

// SetIndex repeats the search with what the Indexer found.
func (b *Browser) SetIndex(index *Index) {
	if b.search.index = index; b.IsSearched() {
		b.rearrangeInPlace(b.view)
	}
}

// Filter narrows the list to one kind of change. The zero value lists all.
type Filter struct {
	Name string
	Keep func(*report.Change) bool
}

// Count says how many of the changes the filter keeps.
func (f Filter) Count(changes []*report.Change) (n int) {
	for _, c := range changes {
		if f.Keep == nil || f.Keep(c) {
			n++
		}
	}
	return n
}

// Filter is the one in use.
func (b *Browser) Filter() Filter { return b.filter }

// SetFilter lists what the filter keeps.
func (b *Browser) SetFilter(f Filter) {
	b.filter = f
	b.rearrange(b.view)
}

// IsSearched reports whether a search narrows the list.
func (b *Browser) IsSearched() bool { return b.search.query != "" }

// IsNarrowed reports whether a search or a filter does.
func (b *Browser) IsNarrowed() bool { return b.IsSearched() || b.filter.Keep != nil }

// TypeQuery hands a key to the search field.
func (b *Browser) TypeQuery(key tea.KeyMsg) {
	b.search.field, _ = b.search.field.Update(key)
	if query := strings.ToLower(b.search.field.Value()); query != b.search.query {
		b.search.query = query
		b.rearrange(b.view)
	}
}

// ClearSearch lists all that the filter leaves again.
func (b *Browser) ClearSearch() {
	if b.search.query != "" {
		b.search.set("")
		b.rearrangeInPlace(b.view)
	}
}

// keeper says which changes the search and the filter leave, and counts them.
// It is nil where neither is in use.
func (b *Browser) keeper() func(*report.Change) bool {
	if !b.IsNarrowed() {
		return nil
	}
	if !b.IsSearched() {
		b.search.listed = b.filter.Count(b.report.Changes)
		return b.filter.Keep
	}
	kept := b.search.matches(b.report.Changes)
	if b.filter.Keep != nil {
		maps.DeleteFunc(kept, func(c *report.Change, _ bool) bool { return !b.filter.Keep(c) })
	}
	b.search.listed = len(kept)
	return func(c *report.Change) bool { return kept[c] }
}

// matches returns the changes that hold the query. Under a cause that has none, it returns
// those whose explanation does, or else all if the cause itself does. An address thus finds
// its change, without all those that follow from it.
func (s *search) matches(changes []*report.Change) map[*report.Change]bool {
	found, answered := map[*report.Change]bool{}, map[*report.Group]bool{}
	look := func(holds func(i int, c *report.Change) bool) {
		for i, c := range changes {
			if !answered[c.Group] && holds(i, c) {
				found[c] = true
			}
		}
		for c := range found {
			answered[c.Group] = true
		}
	}
	if s.index == nil {
		look(func(_ int, c *report.Change) bool { return strings.Contains(strings.ToLower(names(c)), s.query) })
		return found
	}
	starts := s.index.starts(s.query)
	look(func(i int, _ *report.Change) bool { return starts[i] >= 0 && starts[i] < s.index.changes[i].own })
	look(func(i int, _ *report.Change) bool { return starts[i] >= 0 })
	causes := map[*report.Group]bool{}
	for g, text := range s.index.causes {
		causes[g] = !answered[g] && strings.Contains(text, s.query)
	}
	look(func(_ int, c *report.Change) bool { return causes[c.Group] })
	return found
}

// narrowing is what the list's title says of the filter and the search.
func (b *Browser) narrowing() string {
	var words string
	if b.filter.Keep != nil {
		words += " · only " + strings.ToLower(b.filter.Name)
	}
	if b.search.query != "" {
		words += " · /" + b.search.field.Value()
		if b.search.index == nil {
			words += " · reading values…"
		}
	}
	return words
}
