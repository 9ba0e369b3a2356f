package cause

import (
	"cmp"
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// node is a change in the graph of causes.
type node struct {
	*prepared.Change
	edits []*edit
	// unknowns lists the attributes that others may wait for.
	unknowns []oldValue
	// plannedName is the name that the object will have, if that is known.
	plannedName string
	// dependsOn holds the blocks that the state says the object depends on.
	dependsOn []addr.Block
	// reborn is set on a creation that stands for an earlier object.
	reborn bool
	// awaited is set on a read that an existing object waits for.
	awaited bool
	// followed counts the creations or deletions that come or go with this one.
	followed int
	// mayDiffer is set where a deferred read is not seen to render what it did before.
	mayDiffer bool

	resolution
}

// oldValue is one scalar that an attribute held. Its text is empty if the
// attribute held none.
type oldValue struct{ attribute, text string }

func newNode(change *prepared.Change, before, after *plan.Value) *node {
	n := &node{Change: change}
	switch change.Shown.Action {
	case report.Update, report.Replace:
		n.findEdits(before, after)
		if isForcedByReason(change.Entry.Reason) {
			n.addWhole()
		}
	case report.Read:
		n.addWhole()
		n.findUnknownArguments(after)
	default:
		n.addWhole()
	}
	n.recordUnknowns(before, after)
	return n
}

func isForcedByReason(reason tfjson.ActionReason) bool {
	return reason == tfjson.ActionReasonReplaceBecauseTainted || reason == tfjson.ActionReasonReplaceByRequest ||
		reason == tfjson.ActionReasonReplaceByTriggers
}

// oldValuesKept bounds the memory that one unknown attribute takes.
const oldValuesKept = 32

// recordUnknowns notes which attributes are unknown, and what they held.
func (n *node) recordUnknowns(before, after *plan.Value) {
	var room [oldValuesKept]oldValue
	unknowns := room[:0]
	for attribute := range after.All() {
		if !attribute.HasUnknown() {
			continue
		}
		start := len(unknowns)
		unknowns = appendOldValues(unknowns, before.Get(attribute.Key), attribute, start+oldValuesKept)
		if len(unknowns) == start {
			unknowns = append(unknowns, oldValue{attribute: attribute.Key})
		}
	}
	n.unknowns = append([]oldValue(nil), unknowns...)
	n.plannedName = string(cmp.Or(after.Get("name").Scalar(), after.Get("bucket").Scalar(), after.Get("function_name").Scalar()))
}

// appendOldValues appends the scalars of old that planned does not keep, until
// the list has the length most.
func appendOldValues(list []oldValue, old, planned *plan.Value, most int) []oldValue {
	for i := 0; i < old.Len() && len(list) < most; i++ {
		list = appendOldValues(list, &old.Items[i], planned, most)
	}
	if text := old.Scalar(); text != "" && !planned.Any(func(v *plan.Value) bool { return v.Text == text }) {
		list = append(list, oldValue{planned.Key, string(text)})
	}
	return list
}

func (n *node) addWhole() *edit {
	e := &edit{node: n, form: whole}
	n.edits = append(n.edits, e)
	return e
}

// whole returns the edit that concerns the object itself, or nil.
func (n *node) whole() *edit {
	for _, e := range n.edits {
		if e.form == whole {
			return e
		}
	}
	return nil
}

func (n *node) address() addr.Instance { return n.Entry.Address }

func (n *node) does(action report.Action) bool { return n.Shown.Action == action }

// isUnknown reports whether the attribute is unknown; for "", whether any is.
func (n *node) isUnknown(attribute string) bool {
	return slices.ContainsFunc(n.unknowns, func(old oldValue) bool { return attribute == "" || old.attribute == attribute })
}

func (n *node) isExplained() bool { return slices.ContainsFunc(n.edits, (*edit).isExplained) }

// name is how a sentence about n calls another change: without the module
// that they share.
func (n *node) name(other *node) string {
	if module := n.address().Module; module != "" {
		return strings.TrimPrefix(other.address().Text, string(module+"."))
	}
	return other.address().Text
}

// waitsForCreation reports whether n is linked to an object that is really new.
func (n *node) waitsForCreation() bool {
	return slices.ContainsFunc(n.edits, func(e *edit) bool {
		return slices.ContainsFunc(e.links, func(l link) bool {
			return l.from != nil && l.from.does(report.Create) && !l.from.reborn
		})
	})
}
