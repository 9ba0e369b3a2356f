package ui

import (
	"strconv"
	"strings"

	"planreview/ui/internal/page"
	"planreview/ui/internal/pane"
	"planreview/ui/internal/tree"

	tea "github.com/charmbracelet/bubbletea"
)

// choice is one line of a menu, with what it does.
type choice struct {
	name, remark string
	do           func(*model) tea.Cmd
}

func (m *model) openSheet(in mode, s pane.Sheet) { m.mode, m.sheet = in, s }

func (m *model) closeSheet() { m.openSheet(browsing, pane.Sheet{}) }

func (m *model) openMenu(title string, choices []choice, chosen int) {
	lines := make([]pane.Choice, len(choices))
	for i, c := range choices {
		lines[i] = pane.Choice{Name: c.name, Remark: c.remark}
	}
	m.choices = choices
	m.openSheet(choosing, pane.Menu(title, lines, chosen))
}

func (m *model) chooseByKey(key tea.KeyMsg) tea.Cmd {
	number, err := strconv.Atoi(key.String())
	if err != nil || number < 1 || number > len(m.choices) {
		return nil
	}
	return m.choose(number - 1)
}

func (m *model) choose(index int) tea.Cmd {
	m.closeSheet()
	return m.choices[index].do(m)
}

func (m *model) openOverview() {
	m.openSheet(reading, pane.Reader("About this plan", func(width int) page.Page {
		return page.Overview(m.report, m.review, m.header.Uncut(m.width-2, m.height), width)
	}))
}

func (m *model) openHelp() {
	var sections []page.Section
	for _, b := range tree.Where(m.keys, func(b binding) bool { return b.section != "" }) {
		if len(sections) == 0 || sections[len(sections)-1].Title != b.section {
			sections = append(sections, page.Section{Title: b.section})
		}
		last := &sections[len(sections)-1]
		last.Keys = append(last.Keys, page.Key{Names: strings.Join(b.keys, " "), Does: b.help})
	}
	m.openSheet(reading, pane.Reader("Help", func(width int) page.Page { return page.Help(sections, width) }))
}
