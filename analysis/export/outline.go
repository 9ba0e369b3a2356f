package export

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
)

// unitOutline is a unit with its groups, and then its asides.
type unitOutline struct {
	unit   *report.Unit
	groups []*report.Group
}

// units lists every unit, the one with the most dangerous group first.
func (d document) units() []unitOutline {
	var outlines []unitOutline
	listed := map[*report.Unit]bool{}
	all := slices.Concat(d.report.Groups, d.report.Asides)
	for _, groups := range partition(all, func(g *report.Group) *report.Unit { return g.Unit }) {
		outlines = append(outlines, unitOutline{groups[0].Unit, groups})
		listed[groups[0].Unit] = true
	}
	for _, unit := range d.report.Units {
		if !listed[unit] {
			outlines = append(outlines, unitOutline{unit: unit})
		}
	}
	return outlines
}

func ownedBy(groups []*report.Group) []*report.Change {
	var changes []*report.Change
	for _, group := range groups {
		changes = append(changes, group.Changes...)
	}
	return changes
}

// tally is "+3 ~6", or empty where the changes are outputs or drift.
func tally(changes []*report.Change) string { return report.Count(changes).String() }

func byModule(changes []*report.Change) [][]*report.Change {
	noise := keep(changes, func(c *report.Change) bool { return c.Noise })
	others := keep(changes, func(c *report.Change) bool { return !c.Noise })
	return partition(append(byConcern(others), noise...), moduleName)
}

// byConcern orders changes as a reviewer asks about them: what has a grave
// finding, what is destroyed, and last what needs no decision.
func byConcern(changes []*report.Change) []*report.Change {
	return slices.SortedStableFunc(slices.Values(changes), func(a, b *report.Change) int { return concern(b) - concern(a) })
}

func concern(c *report.Change) int {
	switch {
	case len(c.Findings) > 0 && c.Findings[0].Severity == report.High:
		return 3
	case c.Destroys():
		return 2
	case c.NeedsDecision:
		return 1
	}
	return 0
}

// row is one change, or several of which exactly the same is said.
type row struct {
	changes []*report.Change
	rowText
}

type rowText struct {
	symbol, outcome string
	// remarks and diff hold printable lines.
	remarks, diff string
}

// rows folds identical changes, and puts the dangers first, then the exceptions.
func (d document) rows(changes []*report.Change, withDiffs bool) []row {
	type likeness struct {
		rowText
		edits uint64
	}
	var rows []row
	places := map[likeness]int{}
	for _, c := range changes {
		key := likeness{d.rowText(c, withDiffs), c.Likeness}
		if c.Noise {
			key.edits, key.outcome = 0, c.Outcome()
		}
		if _, seen := places[key]; !seen {
			places[key] = len(rows)
			rows = append(rows, row{rowText: key.rowText})
		}
		rows[places[key]].changes = append(rows[places[key]].changes, c)
	}
	slices.SortStableFunc(rows, func(a, b row) int {
		return cmp.Or(concern(b.changes[0])-concern(a.changes[0]), min(len(a.changes), 2)-min(len(b.changes), 2))
	})
	return rows
}

func (d document) rowText(c *report.Change, withDiff bool) rowText {
	var remarks []string
	for _, f := range c.Findings {
		remarks = append(remarks, fmt.Sprintf("! %s (%s severity)", f.Title, f.Severity))
	}
	remarks = append(remarks, highlights(c)...)
	for _, group := range c.AlsoGroups {
		remarks = append(remarks, join(" ", attributesDueTo(c, group), "also due to: "+group.Title))
	}
	if status := d.ownStatus(c); status != "" {
		remarks = append(remarks, "review: "+status)
	}
	text := rowText{
		symbol: c.Action.Symbol(), outcome: join(": ", c.Outcome(), summary(c)),
		remarks: strings.Join(convert(remarks, report.Printable), "\n"),
	}
	if withDiff && c.Diff != nil {
		text.diff = strings.Join(convert(c.Diff(false), report.Line.String), "\n")
	}
	return text
}

// summary is empty where it would only name the triggers, which follow it.
func summary(c *report.Change) string {
	if c.Summary == strings.Join(convert(c.Triggers, func(t report.Trigger) string { return t.Path }), ", ") {
		return ""
	}
	return c.Summary
}

func attributesDueTo(c *report.Change, group *report.Group) string {
	var attributes []string
	for _, link := range c.Links {
		if link.Group == group {
			attributes = append(attributes, link.Attributes...)
		}
	}
	slices.Sort(attributes)
	return strings.Join(slices.Compact(attributes), ", ")
}

// byExplanation gathers the findings of which exactly the same is said.
func byExplanation(findings []*report.Finding) [][]*report.Finding {
	return partition(findings, func(f *report.Finding) [4]string {
		return [4]string{f.Message, strings.Join(f.Evidence, "\n"), f.Upstream, f.Remedy}
	})
}

// pastes joins what can be pasted for the findings, each piece once.
func pastes(findings []*report.Finding) string {
	var pieces []string
	for _, same := range partition(findings, func(f *report.Finding) string { return f.Paste }) {
		pieces = append(pieces, strings.TrimRight(same[0].Paste, "\n"))
	}
	return join("\n\n", pieces...)
}
