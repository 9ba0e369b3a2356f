package ui

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"planreview/analysis/report"
)

// toClipboard asks the terminal, which works over SSH too but never answers.
func (m *model) toClipboard(content, what string) {
	fmt.Fprint(m.terminal, ansi.SetSystemClipboard(content))
	m.say("Sent %s to the terminal's clipboard.", what)
}

// paste is the remedy of the row's gravest finding and of those alike, or "".
func (m *model) paste() string {
	row := m.list.Current()
	if row == nil {
		return ""
	}
	findings := row.Findings
	if findings == nil {
		if worst := m.list.Standing().Worst; worst != nil && m.list.Change() != nil {
			findings = m.list.Change().Findings
		} else if worst != nil {
			findings = []*report.Finding{worst}
		}
	}
	var pastes []string
	for _, f := range findings {
		if f.Paste != "" {
			pastes = append(pastes, strings.TrimSpace(f.Paste))
		}
	}
	return strings.Join(slices.Compact(pastes), "\n\n")
}

func (m *model) copy() {
	switch row := m.list.Current(); {
	case hasPaste(m):
		// The remedy may be pasted into a shell, so it too must stay text.
		lines := strings.Split(m.paste(), "\n")
		for i, line := range lines {
			lines[i] = report.Printable(line)
		}
		m.toClipboard(strings.Join(lines, "\n"), "the remedy")
	case m.list.Change() != nil:
		m.toClipboard(report.Printable(m.list.Change().Address), "the address")
	case row != nil && len(row.Groups) == 1:
		m.toClipboard(row.Groups[0].ID, "the group's id")
	default:
		m.say("There is no remedy or address here to copy.")
	}
}
