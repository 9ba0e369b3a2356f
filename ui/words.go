package ui

import (
	"fmt"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

// This file holds the symbols and phrases that several panes share.

func actionTone(action report.Action) text.Tone {
	switch action {
	case report.Create:
		return text.Added
	case report.Update:
		return text.Updated
	case report.Replace:
		return text.Replaced
	case report.Delete:
		return text.Removed
	case report.Read:
		return text.Muted
	}
	return text.Plain
}

func symbol(action report.Action) text.Line { return actionTone(action).Text(action.Symbol() + " ") }

func tallyLine(tally report.Tally) text.Line {
	var line text.Line
	for _, action := range tally.Actions() {
		line = text.Join(text.Space(1), line, actionTone(action).Textf("%s%d", action.Symbol(), tally[action]))
	}
	return line
}

func statusGlyph(status review.Status) text.Line {
	switch status {
	case review.Pending:
		return text.Plain.Text("○")
	case review.Partial:
		return text.Plain.Text("◐")
	case review.Approved:
		return text.Strong.Text("✓")
	case review.Rejected:
		return text.Danger.Text("✗")
	case review.Carried:
		return text.Plain.Text("↻")
	case review.Stale:
		return text.Caution.Text("Δ")
	}
	return text.Muted.Text("·")
}

func timesPrefix(times int) string {
	if times == 1 {
		return ""
	}
	return fmt.Sprint(times, " × ")
}

// gist is the few words that follow an address.
func gist(c *report.Change) string {
	switch {
	case c.Deferred != "":
		return "left for a later plan"
	case c.ProbablyUnchanged && c.Action == report.Update:
		return "" // Its highlight says more.
	case c.MovedFrom != "" && c.Action == report.Move:
		return "from " + c.MovedFrom
	case c.Action == report.Update:
		return c.Summary
	case c.Action == report.Create, c.Action == report.Replace, c.Action == report.Delete && c.Subject != report.Drift:
		return ""
	}
	return lowerFirst(c.Outcome())
}

// lowerFirst is for the program's own sentences, which start with an ASCII letter.
func lowerFirst(sentence string) string { return strings.ToLower(sentence[:1]) + sentence[1:] }

func changesCount(changes []*report.Change) string { return report.Plural(len(changes), "change") }

// commaList joins the parts that are not empty.
func commaList(parts ...string) string {
	return strings.Join(where(parts, func(part string) bool { return part != "" }), ", ")
}

// where keeps the items that pass the test.
func where[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
