// Package diffview owns comparing a change's old and new values for a reader.
// Nothing leaves it unmasked.
//
// [Describe] runs for every change, so it only walks the values. Lines are
// written when somebody asks for them.
package diffview

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// Describe fills in a change's Triggers, UnknownCollections, Summary, Likeness
// and Diff. It runs concurrently for different changes, and keeps no value.
//
// Likeness is a cheap hash of real values, so it must never be written out.
func Describe(p *prepared.Plan, c *prepared.Change, before, after *plan.Value) {
	compare := newComparison(p, c)
	shown := c.Shown
	edits := compare.edits(before, after)
	triggers := compare.triggers(before, after, edits)
	for _, found := range triggers {
		shown.Triggers = append(shown.Triggers, found.Trigger)
	}
	compare.unknownCollections(before, after, func(found report.UnknownCollection) {
		shown.UnknownCollections = append(shown.UnknownCollections, found)
	})
	shown.Summary = compare.summary(before, after, edits, triggers)
	shown.Likeness = compare.likeness(before, after, edits)
	shown.Diff = func(unfolded bool) []report.Line { return write(p, c, unfolded) }
}
