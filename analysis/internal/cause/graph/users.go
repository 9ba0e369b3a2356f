package graph

import (
	"maps"
	"slices"

	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
)

// Use is an argument of a block.
type Use struct {
	Block     *plan.Block
	Attribute string
}

// Use returns the argument that the edit is in.
func (e *AttrChange) Use() Use { return Use{e.Change.Block, e.Attribute()} }

// userIndex is built on demand, since it follows every argument of every block.
type userIndex struct {
	// bySupplier lists the uses under each root variable and block that they draw on.
	bySupplier map[string][]Use
	held       map[heldValue]bool
}

type heldValue struct {
	supplier string
	value    plan.Text
}

// usesSampled is how many arguments are asked whether they held a value.
const usesSampled = 32

// WasHeld reports whether a root variable or a data block had the value already:
// some object that draws on it holds the value, and does not change there. The
// edit that brings the value in has then only been pointed at it.
func (v *View) WasHeld(supplier string, value plan.Text) bool {
	if !match.IsDistinctive(value) {
		return false
	}
	if v.users.bySupplier == nil {
		v.indexSuppliers()
	}
	key := heldValue{supplier, value}
	held, ok := v.users.held[key]
	if !ok {
		held = slices.ContainsFunc(v.users.bySupplier[supplier], func(u Use) bool { return v.heldAt(u, value) })
		v.users.held[key] = held
	}
	return held
}

// heldAt reports whether an object held value at u, where none of its kind
// changes: in a map variable, another key may have had the same value.
func (v *View) heldAt(u Use, value plan.Text) bool {
	objects := v.SomeObjects(u.Block)
	changes := func(entry *plan.Change) bool {
		return v.byEntry[entry] != nil && v.byEntry[entry].ChangesAt(u.Attribute)
	}
	return !slices.ContainsFunc(objects, changes) && slices.ContainsFunc(objects, func(entry *plan.Change) bool {
		before := entry.Before()
		return match.Holds(match.Texts(before.Get(u.Attribute)), value)
	})
}

func (v *View) indexSuppliers() {
	users := map[string][]Use{}
	note := func(supplier string, u Use) {
		if len(users[supplier]) < usesSampled {
			users[supplier] = append(users[supplier], u)
		}
	}
	for _, block := range v.Blocks() {
		if len(v.Objects(block)) == 0 {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(block.Arguments)) {
			_, reach := v.Plan.Graph.Argument(block, plan.Path{plan.Attr(name)})
			for _, variable := range reach.Variables {
				note("var."+variable, Use{block, name})
			}
			for _, target := range reach.Targets {
				note(string(target.Block.Address), Use{block, name})
			}
		}
	}
	v.users.bySupplier, v.users.held = users, map[heldValue]bool{}
}

// IsNamedValue reports whether a reference is to a variable or a local.
func IsNamedValue(ref plan.Ref) bool {
	return ref.Kind == plan.VariableRef || ref.Kind == plan.LocalRef
}
