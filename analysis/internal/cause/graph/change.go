package graph

import (
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// Change is a resource change or an invocation, split into edits.
type Change struct {
	*prepared.Change
	Edits []*AttrChange
	// Whole, Move and Import are among the edits, or nil.
	Whole, Move, Import *AttrChange
	// IsOnlyRespelled is set where nothing but spelling brings the change about.
	IsOnlyRespelled bool

	// unknowns lists the attributes that others may wait for.
	unknowns []OldValue
	// dependsOn holds the blocks that the state says the object depends on.
	dependsOn []addr.Block
	values    map[side]*match.TextSet

	isExplained, isRecreated bool
	successor                *Change
	// consumer is the first unknown value that waits for a read.
	consumer   *AttrChange
	followers  int
	renderings []Rendering
	uncovered  []Uncovered
	resolution
}

// OldValue is one scalar that an attribute held. Its text is empty if the
// attribute held none.
type OldValue struct {
	Attribute string
	Text      plan.Text
}

// NewChange splits a change by its comparison tree, and keeps no part of the tree.
func NewChange(p *prepared.Plan, change *prepared.Change, tree *delta.Tree) *Change {
	c := &Change{Change: change}
	isEdited := c.Does(report.Update) || c.Does(report.Replace)
	if isEdited {
		c.Edits = Split(p, c, tree)
		c.IsOnlyRespelled = c.isOnlyRespelled(tree)
	}
	isStated := change.Entry.PreviousAddress != "" || change.Entry.Importing != nil
	if !c.Entry.LeavesAlone() && (!isEdited || isForcedByReason(change.Entry.Reason)) || len(c.Edits) == 0 && !isStated {
		c.Whole = c.addWhole()
	}
	if c.Does(report.Read) {
		c.addUnknownArguments(tree.New)
	}
	if change.Entry.Importing != nil {
		c.Import = c.addWhole()
	}
	if change.Entry.PreviousAddress != "" {
		c.Move = c.addWhole()
	}
	c.noteUnknowns(tree.Old, tree.New)
	return c
}

func (c *Change) addWhole() *AttrChange {
	e := &AttrChange{Change: c, Form: Whole}
	c.Edits = append(c.Edits, e)
	return e
}

// addUnknownArguments gives a read an edit for each argument that it waits for.
func (c *Change) addUnknownArguments(after *plan.Value) {
	for argument := range after.All() {
		if argument.HasUnknown() && (argument.Kind != plan.Unknown || c.Sets(argument.Key)) {
			e := &AttrChange{Change: c, Form: Unknown, Path: plan.Path{plan.Attr(argument.Key)}}
			e.Key = plan.Text(argument.Key)
			c.Edits = append(c.Edits, e)
		}
	}
}

func isForcedByReason(reason tfjson.ActionReason) bool {
	return reason == tfjson.ActionReasonReplaceBecauseTainted || reason == tfjson.ActionReasonReplaceByRequest ||
		reason == tfjson.ActionReasonReplaceByTriggers
}

// oldValuesKept bounds the memory that one unknown attribute takes.
const oldValuesKept = 32

func (c *Change) noteUnknowns(before, after *plan.Value) {
	var room [oldValuesKept]OldValue
	unknowns := room[:0]
	for attribute := range after.All() {
		if !attribute.HasUnknown() {
			continue
		}
		start := len(unknowns)
		if unknowns = appendOldValues(unknowns, before.Get(attribute.Key), attribute, start+oldValuesKept); len(unknowns) == start {
			unknowns = append(unknowns, OldValue{Attribute: attribute.Key})
		}
	}
	c.unknowns = append([]OldValue(nil), unknowns...)
}

// appendOldValues appends the scalars of old that planned does not keep, until
// the list has the length most.
func appendOldValues(list []OldValue, old, planned *plan.Value, most int) []OldValue {
	for i := 0; i < old.Len() && len(list) < most; i++ {
		list = appendOldValues(list, &old.Items[i], planned, most)
	}
	if text := old.Scalar(); text != "" && !planned.Any(func(v *plan.Value) bool { return v.Text == text }) {
		list = append(list, OldValue{planned.Key, text})
	}
	return list
}

// recreates gives a creation the old values of the object that it stands for.
func (c *Change) recreates(before *plan.Value) {
	c.isRecreated = true
	c.noteUnknowns(before, c.Entry.After())
}

// Address returns the change's address.
func (c *Change) Address() addr.Instance { return c.Entry.Address }

// Does reports whether the change has the action.
func (c *Change) Does(action report.Action) bool { return c.Shown.Action == action }

// Sets reports whether the change's block shows an argument of this name.
func (c *Change) Sets(name string) bool { return c.Block != nil && c.Block.Arguments[name] != nil }

func (c *Change) isTrigger(attribute string) bool {
	return slices.ContainsFunc(c.Entry.ReplacePaths, func(path plan.Path) bool { return path.Attribute() == attribute })
}

// EditsTried is how many edits of one change are compared with another edit.
const EditsTried = 64

// FirstEdits returns as many edits as are compared with another edit.
func (c *Change) FirstEdits() []*AttrChange { return match.First(c.Edits, EditsTried) }

// ChangesAt reports whether an attribute has an edit.
func (c *Change) ChangesAt(attribute string) bool {
	return slices.ContainsFunc(c.FirstEdits(), func(e *AttrChange) bool { return e.Attribute() == attribute })
}

// HasShareOf reports whether an attribute has an edit from [AttrChange.Share].
func (c *Change) HasShareOf(attribute string) bool {
	return slices.ContainsFunc(c.Edits, func(e *AttrChange) bool { return e.isShare && e.Attribute() == attribute })
}

// Unknowns returns the attributes that are unknown, with what they held.
func (c *Change) Unknowns() []OldValue { return c.unknowns }

// IsUnknown reports whether the attribute is unknown; for "", whether any is.
func (c *Change) IsUnknown(attribute string) bool {
	return slices.ContainsFunc(c.unknowns, func(old OldValue) bool { return attribute == "" || old.Attribute == attribute })
}

// DependsOn returns the blocks that the state says the object depends on. A read
// has no state, so it goes by the first change that waits for it.
func (c *Change) DependsOn() []addr.Block {
	if c.consumer != nil {
		return c.consumer.Change.dependsOn
	}
	return c.dependsOn
}

// IsExplained reports whether anything is claimed about any edit.
func (c *Change) IsExplained() bool { return c.isExplained }

// IsAwaited reports whether an existing object is seen to wait for this read.
func (c *Change) IsAwaited() bool { return c.consumer != nil }

// IsRecreated reports whether a creation stands for an earlier object.
func (c *Change) IsRecreated() bool { return c.isRecreated }

// IsNew reports whether the change creates an object that stands for no earlier one.
func (c *Change) IsNew() bool { return c.Does(report.Create) && !c.isRecreated }

// Successor returns the change that gets this object's values, or nil.
func (c *Change) Successor() *Change { return c.successor }

// Followers counts the creations or deletions that come or go with this one.
func (c *Change) Followers() int { return c.followers }

// Renderings returns how the deferred reads that the change waits for compare.
func (c *Change) Renderings() []Rendering { return c.renderings }

// WaitsForCreation reports whether the change is linked to a new object.
func (c *Change) WaitsForCreation() bool {
	return slices.ContainsFunc(c.Edits, func(e *AttrChange) bool {
		return slices.ContainsFunc(e.links, func(l *Link) bool { return l.From != nil && l.From.IsNew() })
	})
}

// KeyNames returns the for_each keys in the change's address.
func (c *Change) KeyNames() []plan.Text {
	var names []plan.Text
	for _, key := range c.Address().Keys(0) {
		if name := key.Name(); name != "" {
			names = append(names, plan.Text(name))
		}
	}
	return names
}

type side struct {
	attribute string
	isPlanned bool
}

// OldTexts returns all that an attribute held, with JSON opened.
func (c *Change) OldTexts(attribute string) *match.TextSet {
	return c.texts(side{attribute, false}, c.Entry.Before)
}

// NewTexts returns all that an attribute is planned to hold, with JSON opened.
func (c *Change) NewTexts(attribute string) *match.TextSet {
	return c.texts(side{attribute, true}, c.Entry.After)
}

// AllTexts returns all that the object is planned to hold.
func (c *Change) AllTexts() *match.TextSet { return c.texts(side{"", true}, c.Entry.After) }

func (c *Change) texts(at side, parse func() *plan.Value) *match.TextSet {
	if c.values == nil {
		c.values = map[side]*match.TextSet{}
	}
	if c.values[at] == nil {
		values := parse()
		part := values
		if at.attribute != "" {
			part = values.Get(at.attribute)
		}
		c.values[at] = match.NewTextSet(match.Opened(part)...)
	}
	return c.values[at]
}
