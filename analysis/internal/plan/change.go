package plan

import (
	"slices"

	"planreview/analysis/internal/addr"

	tfjson "github.com/hashicorp/terraform-json"
)

// ActionInvoke stands in for the action of an invocation, which has none.
const ActionInvoke tfjson.Action = "invoke"

// Change is one entry of a plan's changes, drift, outputs or invocations.
type Change struct {
	Address  addr.Instance
	Type     string
	Provider string
	Deposed  string
	// PreviousAddress is set only where it differs from Address.
	PreviousAddress string
	Actions         tfjson.Actions
	Reason          tfjson.ActionReason
	// DeferredReason is set on an entry that is left for a later plan.
	DeferredReason string
	ReplacePaths   []Path
	// Importing holds "id", "identity" or "unknown". It is nil without an import.
	Importing *Value
	// InvokedBy is the address of the resource that triggers an invocation.
	InvokedBy string
	// TriggerIndex counts the action_trigger blocks before an invocation's own, and
	// ActionIndex the actions before it in that block.
	TriggerIndex, ActionIndex int
	// OnFailure and CalledBy are recorded of an invocation from Terraform 1.16 on.
	OnFailure, CalledBy string
	// IsPrinted is set on an entry that was read from a plan's text.
	IsPrinted bool

	before, after, unknown          raw
	beforeSensitive, afterSensitive raw
	isOutput                        bool
}

// Before parses the old value, anew on each call: a large plan does not fit in
// memory parsed. It is null, never nil, for a creation.
func (c *Change) Before() *Value { return (*Scratch)(nil).Before(c) }

// After parses the planned value with its unknowns in place, anew on each call.
func (c *Change) After() *Value { return (*Scratch)(nil).After(c) }

// wrap gives an output an attribute, so that it can be treated like a resource.
func (c *Change) wrap(v *Value) *Value {
	if !c.isOutput {
		return v
	}
	v.Key = "value"
	return &Value{Kind: Object, Items: []Value{*v}}
}

// HasMarks reports, without parsing, whether any value is marked sensitive.
func (c *Change) HasMarks() bool {
	return c.beforeSensitive.marksAnything() || c.afterSensitive.marksAnything()
}

// HasUnknowns reports, without parsing, whether any planned value is unknown.
func (c *Change) HasUnknowns() bool { return c.unknown.marksAnything() }

// Does reports whether action is among the entry's actions.
func (c *Change) Does(action tfjson.Action) bool { return slices.Contains(c.Actions, action) }

// Replaces reports whether a new object takes the place of an old one, in
// either order, and whether the old one is destroyed or forgotten.
func (c *Change) Replaces() bool {
	return len(c.Actions) == 2 && c.Does(tfjson.ActionCreate) &&
		(c.Does(tfjson.ActionDelete) || c.Does(tfjson.ActionForget))
}

// LeavesAlone reports whether the object itself is not touched. It may still
// be moved or imported.
func (c *Change) LeavesAlone() bool {
	return len(c.Actions) == 0 || c.Actions.NoOp() || len(c.Actions) == 1 && c.Actions[0] == "open"
}

// Matters reports whether a reviewer must be shown the entry.
func (c *Change) Matters() bool {
	return !c.LeavesAlone() || c.PreviousAddress != "" || c.Importing != nil
}
