package rule

import (
	"iter"
	"slices"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// Facts returns what the pattern tables say of the change's type.
func (c *Change) Facts() *provider.Facts {
	if c.facts == nil {
		if c.facts = c.Plan.facts[c.Type()]; c.facts == nil {
			c.facts = provider.FactsOf(c.Type())
			c.Plan.facts[c.Type()] = c.facts
		}
	}
	return c.facts
}

// Touches reports, without parsing, whether an update or a replacement edits a path.
func (c *Change) Touches(path string) bool { return slices.Contains(c.Edited, path) }

// Edits yields the edits whose paths are wanted. All that a new object has is an
// edit. Any other is parsed only if it has such an edit.
func (c *Change) Edits(wanted func(path string) bool) iter.Seq[delta.Edit] {
	return func(yield func(delta.Edit) bool) {
		if !c.Writes() || c.Shown.Action != report.Create && !c.isChart() && !slices.ContainsFunc(c.Edited, wanted) {
			return
		}
		if c.edits == nil {
			c.edits = slices.AppendSeq([]delta.Edit{}, c.allEdits())
		}
		for _, edit := range c.edits {
			if wanted(edit.Path) && !yield(edit) {
				return
			}
		}
	}
}

func (c *Change) allEdits() iter.Seq[delta.Edit] {
	if c.isChart() || c.Shown.Action == report.Create {
		return delta.EditsBetween(c.settings())
	}
	return delta.Compare(c.Plan.Plan, c.Change, c.Before(), c.After()).Edits()
}

// settings returns the old and the planned object or, for a chart, its values.
func (c *Change) settings() (old, planned *plan.Value) {
	if !c.isChart() {
		return c.Before(), c.After()
	}
	if c.After().Get("values").HasUnknown() || c.After().Get("set").Is(plan.Unknown) {
		return nil, nil
	}
	return chartValues(c.Before()), chartValues(c.After())
}

// AttributeOf returns the top-level attribute that holds an edit.
func (c *Change) AttributeOf(edit delta.Edit) string {
	switch {
	case !c.isChart():
		return Attribute(edit.Path)
	case c.Touches("values"):
		return "values"
	}
	return "set"
}

// Describe writes an edit as a line of evidence.
func (c *Change) Describe(edit delta.Edit) string {
	switch {
	// Inside a sensitive document, the names are secret too.
	case edit.Old.HasSensitive() || edit.New.HasSensitive():
		return "A sensitive value in " + c.AttributeOf(edit) + " changes."
	case edit.Old.Len() > 0 && delta.IsEmpty(edit.New):
		return edit.Path + " is now empty."
	case edit.Old.Len() > 0 || edit.New.Len() > 0 || edit.Old.Is(plan.Null):
		return edit.Path + " is now " + c.Plan.Show(edit.New) + "."
	}
	return edit.Path + ": " + c.Plan.Show(edit.Old) + " → " + c.Plan.Show(edit.New)
}
