package diffview

import (
	"fmt"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// unknownCollections calls found for each collection whose length the plan
// cannot promise, with the comparison's path leading to it.
func (c *comparison) unknownCollections(old, planned *plan.Value, found func(report.UnknownCollection)) {
	if len(c.path) == 0 && !c.change.Entry.HasUnknowns() {
		return
	}
	if planned.Kind == plan.Unknown {
		if len(c.path) > 0 && c.isKnownToBeCollection(old, planned) {
			found(c.lengthUnknown(old, planned))
		}
		return
	}
	if unknown := countUnknown(planned); planned.Kind == plan.List && unknown > 0 {
		found(c.mayGrow(old, planned, unknown))
	}
	if planned.Sensitive {
		return // Even its keys are secret.
	}
	for i := range planned.Items {
		item := &planned.Items[i]
		if item.Len() == 0 && (item.Kind != plan.Unknown || planned.Kind == plan.List) {
			continue
		}
		c.enter(stepTo(planned, i))
		c.unknownCollections(c.likeIt(old, planned), item, found)
		c.leave()
	}
}

// likeIt returns a known value of the same type as the one just entered: the
// old one, or else a sibling's or its original's.
func (c *comparison) likeIt(oldParent, parent *plan.Value) *plan.Value {
	step := c.path[len(c.path)-1:]
	if old := oldParent.At(step); !old.Is(plan.Null) && !old.Is(plan.Unknown) {
		return old
	}
	if step[0].IsIndex {
		return &parent.Items[0]
	}
	return parent.Get(provider.Mirrored(step[0].Key))
}

func (c *comparison) isKnownToBeCollection(old, planned *plan.Value) bool {
	if planned.Becomes != plan.Null || old.Is(plan.List) || old.Is(plan.Object) {
		return true
	}
	block := c.change.Block
	return block != nil && len(c.path) == 1 && block.Arguments[c.path[0].Key] != nil && block.Arguments[c.path[0].Key].Items != nil
}

func (c *comparison) lengthUnknown(old, planned *plan.Value) report.UnknownCollection {
	found := report.UnknownCollection{
		Path: c.plan.Secrets.Path(c.path), Shape: report.LengthUnknown, Origin: c.tree.Origin(c.path, old, planned),
	}
	if found.Origin == report.Provider {
		found.Text = found.Path + ": computed by the provider"
	} else {
		found.Text = found.Path + ": " + describeUnknown(found)
	}
	return found
}

func (c *comparison) mayGrow(old, planned *plan.Value, unknown int) report.UnknownCollection {
	found := report.UnknownCollection{
		Path: c.plan.Secrets.Path(c.path), Shape: report.MayGrow, Origin: c.tree.Origin(c.path, old, planned),
		Known: planned.Len() - unknown, Unknown: unknown,
	}
	found.Text = found.Path + ": " + describeUnknown(found)
	return found
}

func describeUnknown(found report.UnknownCollection) string {
	if found.Shape == report.LengthUnknown {
		return "length unknown until apply"
	}
	return fmt.Sprintf("may grow (%d known, %d unknown)", found.Known, found.Unknown)
}

func countUnknown(v *plan.Value) int {
	n := 0
	for i := range v.Items {
		if v.Items[i].Kind == plan.Unknown {
			n++
		}
	}
	return n
}

func stepTo(parent *plan.Value, i int) plan.Step {
	if parent.Kind == plan.List {
		return plan.Index(i)
	}
	return plan.Attr(parent.Items[i].Key)
}
