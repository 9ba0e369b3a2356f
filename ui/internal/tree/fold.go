package tree

import (
	"cmp"
	"slices"

	"planreview/analysis/report"
)

// So many changes with the same edit fold into one row. Dangerous ones are
// named one by one for longer.
const (
	foldCalm    = 3
	foldNotable = 7
)

// danger orders the rows under a cause.
type danger uint8

const (
	idle danger = iota // needs no decision
	expectedSame
	calm
	notable
	destructive
	alarming
	reopened
)

func (b Builder) danger(c *report.Change) danger {
	severity := report.Low
	if len(c.Findings) > 0 {
		severity = c.Findings[0].Severity
	}
	mayGrow := func(u report.UnknownCollection) bool { return u.Shape == report.MayGrow && u.Origin != report.Provider }
	switch {
	case b.Stale(c):
		return reopened
	case severity == report.High:
		return alarming
	case c.Destroys():
		return destructive
	case severity == report.Medium, c.Action == report.Replace, len(c.HiddenEdits) > 0,
		slices.ContainsFunc(c.UnknownCollections, mayGrow):
		return notable
	case !c.NeedsDecision:
		return idle
	case c.ProbablyUnchanged:
		return expectedSame
	}
	return calm
}

func (b Builder) worst(changes []*report.Change) danger {
	worst := idle
	for _, c := range changes {
		worst = max(worst, b.danger(c))
	}
	return worst
}

// likeness is equal among changes that one row can speak for.
type likeness struct {
	edits   uint64
	action  report.Action
	danger  danger
	remarks string
	noise   bool
}

func (b Builder) likeness(c *report.Change) likeness {
	if c.Noise {
		return likeness{noise: true}
	}
	remarks := c.Summary + c.Outcome() + c.Deferred
	for _, finding := range c.Findings {
		remarks += finding.Title
	}
	for _, trigger := range c.Triggers {
		remarks += trigger.Text
	}
	for _, edit := range c.HiddenEdits {
		remarks += edit.Text
	}
	for _, collection := range c.UnknownCollections {
		if collection.Origin != report.Provider {
			remarks += collection.Text
		}
	}
	return likeness{edits: c.Likeness, action: c.Action, danger: b.danger(c), remarks: remarks}
}

// fold makes a row for each change, or for each run of like ones.
func (b Builder) fold(changes []*report.Change, within string, also bool) []*Node {
	var rows []*Node
	for _, alike := range gather(changes, b.likeness) {
		row := &Node{Kind: Alike, Changes: alike, Within: within, Also: also, danger: b.danger(alike[0])}
		switch {
		case alike[0].Noise:
			row.Kind = Noise
		case len(alike) < foldCalm, len(alike) < foldNotable && row.Notable():
			rows = append(rows, members(row)...)
			continue
		}
		row.children.grow = func() []*Node {
			if slices.ContainsFunc(alike, func(c *report.Change) bool { return c.Unit != alike[0].Unit }) {
				return withUnits(members(row))
			}
			return members(row)
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, exceptionsFirst)
	return rows
}

func members(fold *Node) []*Node {
	rows := make([]*Node, len(fold.Changes))
	for i := range rows {
		rows[i] = &Node{Changes: fold.Changes[i : i+1 : i+1], Within: fold.Within, Also: fold.Also, danger: fold.danger}
	}
	return rows
}

// exceptionsFirst orders by danger, and puts what stands alone before what is
// repeated.
func exceptionsFirst(a, b *Node) int {
	repeated := func(n *Node) int {
		return slices.Index([]Kind{Alike, Noise}, n.Kind)
	}
	return cmp.Or(cmp.Compare(b.danger, a.danger), cmp.Compare(repeated(a), repeated(b)))
}
