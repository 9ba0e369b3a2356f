package ui

import (
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// mostNamed is how many changes a question names under one heading.
const mostNamed = 100

// needsAsking reports whether the changes hold anything that a reviewer may not
// expect to approve along with the rest.
func (m *model) needsAsking(changes []*report.Change) bool {
	row := m.list.current()
	if row.Kind == tree.Kin && slices.ContainsFunc(row.Groups, func(g *report.Group) bool { return g.Title != row.Label }) {
		return true
	}
	return slices.ContainsFunc(changes, func(c *report.Change) bool {
		return c.Destroys() || c.Action == report.Replace || len(c.Findings)+len(c.AlsoGroups)+len(c.HiddenEdits) > 0 ||
			m.review.Status(c) == review.Rejected
	})
}

func (m *model) ask(s review.Selection) {
	changes := s.Stamped()
	open := m.unanswered(findingsOf(changes))
	m.openSheet(confirming, sheet{
		title: "Approve " + changesCount(changes) + "?", asked: s,
		write: func(w *writer) { w.question(changes, open) },
	})
}

func (m *model) confirm() tea.Cmd { return m.decide(approval(), m.sheet.asked, "") }

func (m *model) confirmWithNote() {
	m.startNote("Approve "+changesCount(m.sheet.asked.Stamped())+" with a note", approval(), m.sheet.asked)
}

// question names what is about to be approved, the gravest first.
func (w *writer) question(changes []*report.Change, unanswered int) {
	for _, alike := range report.FoldFindings(findingsOf(changes)) {
		w.add(findingTitle(alike[0], len(alike)), doubt(alike[0].Confidence))
		w.named(len(alike), func(i int) text.Line { return changeLine(alike[i].Change) })
	}
	list := func(tone text.Tone, heading string, among func(*report.Change) bool, remark func(*report.Change) text.Line) {
		if found := where(changes, among); len(found) > 0 {
			w.add(tone.Textf(heading, len(found)))
			w.remarked(found, remark)
		}
	}
	none := func(*report.Change) text.Line { return nil }
	list(text.Danger, "Destroys %d", func(c *report.Change) bool { return c.Destroys() && c.Action == report.Delete }, none)
	list(text.Danger, "Replaces %d", func(c *report.Change) bool { return c.Action == report.Replace },
		func(c *report.Change) text.Line { return triggerLine(c, w.width-4) })
	list(text.Caution, "Hidden edits in %d", func(c *report.Change) bool { return len(c.HiddenEdits) > 0 },
		func(c *report.Change) text.Line { return text.Caution.Text(c.HiddenEdits[0].Text) })
	list(text.Strong, "Edits due to other causes in %d", func(c *report.Change) bool { return len(c.AlsoGroups) > 0 }, otherCauses)
	list(text.Strong, "Rejected so far: %d", func(c *report.Change) bool { return w.review.Status(c) == review.Rejected }, none)
	w.causesAmong(changes)
	if unanswered > 0 {
		w.gap()
		w.add(text.Plain.Textf("The gate stays shut until a note answers %s: c adds one.", report.Plural(unanswered, "finding")))
	}
}

// causesAmong lists the causes, where there is more than one.
func (w *writer) causesAmong(changes []*report.Change) {
	var titles []string
	counts := map[string]int{}
	for _, c := range changes {
		if counts[c.Group.Title]++; counts[c.Group.Title] == 1 {
			titles = append(titles, c.Group.Title)
		}
	}
	if len(titles) > 1 || len(w.rows) == 0 {
		w.add(text.Strong.Text("From " + report.Plural(len(titles), "cause")))
		w.named(len(titles), func(i int) text.Line {
			return text.Cat(text.Plain.Text(titles[i]), text.Muted.Text(fmt.Sprint("  ", counts[titles[i]])))
		})
	}
}

func (w *writer) named(n int, name func(i int) text.Line) {
	for i := range min(n, mostNamed) {
		w.item(name(i), nil)
	}
	w.unnamed(n)
}

func (w *writer) remarked(changes []*report.Change, remark func(*report.Change) text.Line) {
	for _, c := range changes[:min(len(changes), mostNamed)] {
		w.item(changeLine(c), remark(c))
	}
	w.unnamed(len(changes))
}

func (w *writer) unnamed(n int) {
	if n > mostNamed {
		w.hang(text.Space(2), text.Muted.Textf("… %d more (the list has them all)", n-mostNamed))
	}
}

func otherCauses(c *report.Change) text.Line {
	var line text.Line
	for _, group := range c.AlsoGroups {
		var attributes text.Line
		for _, link := range where(c.Links, func(link report.Link) bool { return link.Group == group }) {
			for _, attribute := range link.Attributes {
				attributes = text.Join(text.Plain.Text(", "), attributes, text.Plain.Text(attribute))
			}
		}
		line = text.Join(text.Muted.Text("; "), line, text.Join(text.Space(1), attributes, text.Muted.Text("← "+group.Title)))
	}
	return line
}
