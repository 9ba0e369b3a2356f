package ui

import (
	"fmt"
	"slices"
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

func findingTone(f *report.Finding) text.Tone {
	switch {
	case f.Skipped || f.Severity == report.Low:
		return text.Muted
	case f.Severity == report.Medium:
		return text.Caution
	}
	return text.Danger
}

// findingMark tells the severity without colour.
func findingMark(f *report.Finding) text.Line {
	return findingTone(f).Text([]string{"i", "!", "!!"}[gravity(f)])
}

// findingTitle names a finding that occurs so many times.
func findingTitle(f *report.Finding, times int) text.Line {
	return text.Cat(findingMark(f), findingTone(f).Text(" "+timesPrefix(times)+f.Title))
}

func timesPrefix(times int) string {
	if times == 1 {
		return ""
	}
	return fmt.Sprint(times, " × ")
}

func unitPrefix(name string) text.Line {
	if name == "" {
		return nil
	}
	return text.Muted.Text(name + ": ")
}

// address is the change's label in two parts, leaving out a module that is
// already named.
func address(c *report.Change, within string) (module, name string) {
	if c.Module == "" {
		return "", c.Label()
	}
	name = strings.TrimPrefix(c.Label(), c.Module+".")
	if c.Module == within {
		return "", name
	}
	return c.Module + ".", name
}

// changeLine names a change in full, with its action and unit.
func changeLine(c *report.Change) text.Line {
	module, name := address(c, "")
	return text.Cat(symbol(c.Action), unitPrefix(c.Unit.Name), text.Muted.Text(module), text.Plain.Text(name))
}

// triggerLine says what forces a replacement. Of attributes that do so in the
// same way, it says so once.
func triggerLine(c *report.Change) text.Line {
	var manners []string
	paths := map[string][]string{}
	for _, trigger := range c.Triggers {
		manner, named := strings.CutPrefix(trigger.Text, trigger.Path)
		if _, seen := paths[manner]; !seen {
			manners, paths[manner] = append(manners, manner), nil
		}
		if named {
			paths[manner] = append(paths[manner], trigger.Path)
		}
	}
	var line text.Line
	for _, manner := range manners {
		subject := strings.Join(paths[manner], ", ")
		if len(paths[manner]) > 1 {
			subject += " each"
		}
		line = text.Join(text.Muted.Text("; "), line, text.Replaced.Text(subject+manner))
	}
	return line
}

// highlights is what must be seen of a change without opening it, the gravest first.
func highlights(c *report.Change) []text.Line {
	var lines []text.Line
	for _, f := range c.Findings {
		if f.Severity != report.Low {
			lines = append(lines, findingTitle(f, 1))
		}
	}
	if triggers := triggerLine(c); len(triggers) > 0 {
		lines = append(lines, text.Cat(triggers, text.Muted.Text(replacementOrder(c))))
	}
	for _, edit := range c.HiddenEdits {
		lines = append(lines, text.Caution.Text(edit.Text))
	}
	for _, collection := range c.UnknownCollections {
		told := collection.Shape == report.LengthUnknown &&
			slices.ContainsFunc(c.Triggers, func(t report.Trigger) bool { return t.Path == collection.Path })
		if collection.Origin != report.Provider && !told {
			lines = append(lines, collectionTone(collection).Text(collection.Text))
		}
	}
	return slices.CompactFunc(lines, func(a, b text.Line) bool { return a.String() == b.String() })
}

func replacementOrder(c *report.Change) string {
	switch {
	case c.KeepsOld:
		return " (old one kept)"
	case c.CreateFirst:
		return " (new one first)"
	}
	return " (old one goes first)"
}

func collectionTone(collection report.UnknownCollection) text.Tone {
	if collection.Shape == report.MayGrow {
		return text.Caution
	}
	return text.Muted
}

// gist is the few words that follow an address.
func gist(c *report.Change) string {
	switch {
	case c.Deferred != "":
		return "left for a later plan"
	case c.ProbablyUnchanged && !c.Destroys():
		return "probably unchanged"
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
