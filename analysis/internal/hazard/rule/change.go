package rule

import (
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// Change is a change whose values are parsed at most once, and only on demand.
type Change struct {
	*prepared.Change
	Plan *Plan

	// scratch is set while [Plan.ManagedIn] yields the change.
	scratch       *plan.Scratch
	before, after *plan.Value
	facts         *provider.Facts
	edits         []delta.Edit
	signs         []harmSign
}

// Before returns the old object. Its values reach a finding only through
// [Plan.Show] and [Plan.Words].
func (c *Change) Before() *plan.Value {
	c.parse()
	return c.before
}

// After returns the planned object.
func (c *Change) After() *plan.Value {
	c.parse()
	return c.after
}

func (c *Change) parse() {
	if c.before == nil {
		c.before, c.after = c.Plan.Secrets.ValuesIn(c.scratch, c.Entry)
	}
}

// AsComputed returns the change with the values that the code computes in place of the
// unknown ones, or nil. What they wait for is taken to stay, so that only real edits count.
func (c *Change) AsComputed() *Change {
	computed := c.Plan.ComputedOf(c.Entry)
	if computed == nil {
		return nil
	}
	expected := c.Plan.Inspect(new(*c.Change))
	expected.Entry = computed.Expected
	// A value that is just another object's tells a rule nothing.
	after := expected.After()
	for _, path := range computed.Paths {
		if value := after.At(path); value.Text.IsOpenPart() {
			value.Kind, value.Text = plan.Unknown, ""
		}
	}
	expected.Edited = delta.Compare(c.Plan.Plan, expected.Change, expected.Before(), after).EditedPaths()
	return expected
}

// Type returns the resource type.
func (c *Change) Type() string { return c.Entry.Type }

// Creates reports whether a new object is made, by itself or as a replacement.
func (c *Change) Creates() bool {
	return c.Shown.Action == report.Create || c.Shown.Action == report.Replace
}

// Updates reports whether the object is changed in place.
func (c *Change) Updates() bool { return c.Shown.Action == report.Update }

// Writes reports whether an object with the planned values exists afterwards.
func (c *Change) Writes() bool { return c.Creates() || c.Updates() }

// Destroys reports whether an object is destroyed.
func (c *Change) Destroys() bool {
	return c.Shown.Destroys() || c.IsDrift() && c.Shown.Action == report.Delete
}

// Deletes is Destroys without the objects that their provider only abandons.
func (c *Change) Deletes() bool {
	return c.Destroys() && (c.IsDrift() || !provider.MayBeKept(c.Entry) || !provider.IsKept(c.Before()))
}

// Argument returns the expression that sets a top-level attribute, or nil.
func (c *Change) Argument(name string) *plan.Expr {
	if c.Block == nil {
		return nil
	}
	return c.Block.Arguments[name]
}

// Snippet returns the source of an argument, or nil.
func (c *Change) Snippet(name string) *report.Snippet {
	if expr := c.Argument(name); expr != nil {
		return c.Plan.Snippet(expr.Span)
	}
	return nil
}

// Edit returns the old and the planned value at a dotted path, and whether
// they differ. An unknown value differs; null and empty do not.
func (c *Change) Edit(path string) (old, planned *plan.Value, differs bool) {
	old, planned = c.Before().Lookup(path), c.After().Lookup(path)
	return old, planned, delta.Differ(old, planned)
}

// DescribeEdit writes the edit at a dotted path as `path: old → new`.
func (c *Change) DescribeEdit(path string) string {
	old, planned, _ := c.Edit(path)
	if old.Len() > 0 || planned.Len() > 0 {
		return path + " changes"
	}
	return path + ": " + c.Plan.Show(old) + " → " + c.Plan.Show(planned)
}

// Owns makes a finding this change's. Only an OnPlan rule needs to call it.
func (c *Change) Owns(finding *report.Finding) *report.Finding {
	finding.Change = c.Shown
	return finding
}
