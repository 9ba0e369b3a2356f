// Package diffview owns showing a change's comparison tree to a reader. Nothing
// leaves it unmasked.
//
// [Describe] runs for every change, so it only reads the tree. Lines are
// written when somebody asks for them.
package diffview

import (
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// Description is what a reader is told of a change's values. [report.Change] explains the fields.
type Description struct {
	Triggers           []report.Trigger
	UnknownCollections []report.UnknownCollection
	Runs               []report.Run
	Summary            string
	// Likeness is a cheap hash of real values, so it must never be written out.
	Likeness uint64
	Diff     func(unfolded bool) []report.Line
}

// Describe runs concurrently for different changes, and keeps no value.
func Describe(p *prepared.Plan, c *prepared.Change, tree *delta.Tree, lengths *Lengths) (shown Description) {
	compare := &comparison{plan: p, change: c, tree: tree, lengths: lengths}
	edits := compare.edits()
	triggers := compare.triggers(edits)
	for _, found := range triggers {
		shown.Triggers = append(shown.Triggers, found.Trigger)
	}
	unknowns := make([]report.UnknownCollection, 0, 16)
	compare.unknownCollections(tree.Old, tree.New, func(found report.UnknownCollection) { unknowns = append(unknowns, found) })
	shown.UnknownCollections = append(shown.UnknownCollections, unknowns...)
	shown.Summary = compare.summary(edits, triggers)
	shown.Runs, shown.Likeness = compare.describeRuns(compare.computedLikeness(compare.likeness(edits)))
	shown.Diff = func(unfolded bool) []report.Line { return write(p, c, unfolded) }
	return shown
}

// comparison is a change's tree, with a place in it.
type comparison struct {
	plan   *prepared.Plan
	change *prepared.Change
	tree   *delta.Tree
	// lengths is nil while a diff is written, which repeats what [Describe] found.
	lengths *Lengths
	// path leads to the value in hand.
	path plan.Path
}

func (c *comparison) enter(step plan.Step) { c.path = append(c.path, step) }
func (c *comparison) leave()               { c.path = c.path[:len(c.path)-1] }

// edits lists the attributes that are edited or computed in an object that
// exists before and after. It leaves out a mirror that only repeats its original.
func (c *comparison) edits() []*delta.Node {
	var edits []*delta.Node
	for attribute := range c.tree.Differences() {
		if c.tree.New.Is(plan.Object) && attribute.Verdict >= delta.Computed && !attribute.Repeats {
			edits = append(edits, attribute)
		}
	}
	return edits
}

// isPerhapsComputed reports whether an attribute is unknown with nothing to show
// that an unknown flows into it. Modules pass null for most that they can set.
func (c *comparison) isPerhapsComputed(e *delta.Node) bool {
	return e.New.Is(plan.Unknown) && c.tree.Origin(plan.Path{plan.Attr(e.Key)}, e.Old, e.New) != report.Upstream
}
