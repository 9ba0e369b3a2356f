package ui

import (
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// highlights is what must be seen of a change without opening it, the gravest first.
func highlights(c *report.Change, width int) []text.Line {
	var lines []text.Line
	for _, alike := range report.FoldFindings(c.Findings) {
		if alike[0].Severity != report.Low {
			lines = append(lines, findingTitle(alike[0], 1))
		}
	}
	lines = append(lines, contrastLine(c), triggerLine(c, width))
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

// triggerLine says what forces a replacement, and which object goes first. It
// gets terser to fit the width. A value that really differs settles it, so it leads.
func triggerLine(c *report.Change, width int) text.Line {
	if len(c.Triggers) == 0 {
		return nil
	}
	var inferred, unknown string
	if c.Triggers[0].Inferred {
		inferred = "inferred"
	}
	firm := where(c.Triggers, func(t report.Trigger) bool { return !t.Unknown })
	if len(firm) == 0 {
		firm, unknown = c.Triggers, "only unknown"
	}
	say := func(what string, notes ...string) text.Line {
		return text.Cat(text.Replaced.Text(forces(firm, what)), text.Muted.Textf(" (%s)", commaList(notes...)))
	}
	order, terse := replacementOrder(c), strings.TrimPrefix(unknown, "only ")
	wordings := []text.Line{say("replacement", inferred, unknown, order), say("this", inferred, terse, order)}
	if inferred+unknown != "" {
		wordings = append(wordings, say("this", inferred, terse))
	}
	return wordings[max(slices.IndexFunc(wordings, func(line text.Line) bool { return line.Width() <= width }), 0)]
}

// forces names the triggers and what they force.
func forces(triggers []report.Trigger, what string) string {
	var paths []string
	for _, trigger := range triggers {
		paths = append(paths, trigger.Path)
	}
	switch {
	case triggers[0].Path == "":
		return triggers[0].Text
	case triggers[0].Inferred:
		return commaList(paths...) + " may force this"
	case len(triggers) > 1:
		return commaList(paths...) + " force " + what
	}
	return paths[0] + " forces " + what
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
