package ui

import (
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// highlights is what must be seen of a change without opening it, the gravest first.
func highlights(c *report.Change) []text.Line {
	var lines []text.Line
	for _, alike := range report.FoldFindings(c.Findings) {
		if alike[0].Severity != report.Low {
			lines = append(lines, findingTitle(alike[0], 1))
		}
	}
	lines = append(lines, triggerLine(c))
	for _, edit := range c.HiddenEdits {
		lines = append(lines, text.Caution.Text(edit.Text))
	}
	var unknown []string
	for _, collection := range c.UnknownCollections {
		switch {
		case collection.Origin == report.Provider:
		case collection.Shape == report.MayGrow:
			lines = append(lines, text.Caution.Text(collection.Text))
		case !slices.ContainsFunc(c.Triggers, func(t report.Trigger) bool { return t.Path == collection.Path }):
			unknown = append(unknown, collection.Path)
		}
	}
	if c.ProbablyUnchanged && c.Action == report.Update {
		lines = append(lines, text.Muted.Text("probably unchanged"))
	}
	if c.MovedFrom != "" && c.Action != report.Move {
		lines = append(lines, text.Muted.Text("moved"))
	}
	if c.Import != "" && c.Action != report.Import {
		lines = append(lines, text.Muted.Text("imported"))
	}
	if len(unknown) > 0 {
		lines = append(lines, text.Muted.Text("length unknown: "+strings.Join(unknown, ", ")))
	}
	return slices.DeleteFunc(lines, func(line text.Line) bool { return len(line) == 0 })
}

// triggerLine says in a line what forces a replacement, and which object goes
// first. A value that really differs settles it, so it leads.
func triggerLine(c *report.Change) text.Line {
	if len(c.Triggers) == 0 {
		return nil
	}
	firm := where(c.Triggers, func(t report.Trigger) bool { return !t.Unknown })
	var notes []string
	if c.Triggers[0].Inferred {
		notes = append(notes, "inferred")
	}
	if len(firm) == 0 {
		firm, notes = c.Triggers, append(notes, "only unknown")
	}
	var paths []string
	for _, trigger := range firm {
		paths = append(paths, trigger.Path)
	}
	words := strings.Join(paths, ", ")
	switch {
	case firm[0].Path == "":
		words = firm[0].Text
	case firm[0].Inferred:
		words += " may force this"
	case len(firm) > 1:
		words += " force replacement"
	default:
		words += " forces replacement"
	}
	return text.Cat(text.Replaced.Text(words), text.Muted.Textf(" (%s)", strings.Join(append(notes, replacementOrder(c)), ", ")))
}

func replacementOrder(c *report.Change) string {
	switch {
	case c.KeepsOld:
		return "keeps the old"
	case c.CreateFirst:
		return "creates first"
	}
	return "destroys first"
}
