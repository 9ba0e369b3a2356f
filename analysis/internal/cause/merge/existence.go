// Package merge owns the steps that make one cause of several.
package merge

import (
	"iter"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// SameEntry makes one addition of the creations that belong together, and one
// removal of such deletions.
func SameEntry() graph.Step[graph.Merge] {
	return graph.Step[graph.Merge]{
		Name: "same entry",
		Doc: "Objects come or go with one block, one module instance, or one key of a collection that they repeat over, " +
			"or their keys share a word that no other key has.",
		After: []string{"existence"},
		Run: func(v *graph.View, yield func(graph.Merge)) {
			together := graph.Meeting[togetherness]{}
			usual := usualTokens{v, map[addr.Block]map[plan.Text]bool{}}
			for e := range existences(v) {
				for _, key := range append(togethernessOf(v, e), usual.novelty(e.Change)...) {
					together.Join(key, e, yield)
				}
			}
		},
	}
}

// existences yields the creations and deletions that were claimed as causes of their own.
func existences(v *graph.View) iter.Seq[*graph.Edit] {
	return v.Edits(func(e *graph.Edit) bool {
		return e.Form == graph.Whole && e.IsExplained() && e.Links()[0].Cause.Own == e
	})
}

// togetherness is something that makes creations, or deletions, one cause.
type togetherness struct {
	action report.Action
	place  string
	key    addr.Key
}

func togethernessOf(v *graph.View, e *graph.Edit) []togetherness {
	c := e.Change
	action, existed := c.Shown.Action, v.Existed(c)
	block, key := v.OwnKey(c)
	found := []togetherness{{action, string(block), key}}
	if isWholeBlock := c.Block == nil || c.Does(report.Create) && !existed; isWholeBlock || key.IsIndex() {
		found = append(found, togetherness{action: action, place: string(block)})
	}
	// Two new blocks may repeat over one old collection for reasons of their own.
	if !key.IsIndex() && !existed {
		return found
	}
	from := v.Sources(e)
	for _, supplier := range from.Suppliers() {
		found = append(found, togetherness{action, supplier, key})
	}
	if match.IsDistinctive(plan.Text(key.Name())) && (from.Opaque || len(from.Carriers) > 0) {
		found = append(found, togetherness{action: action, key: key})
	}
	return found
}

// usualTokens holds, for each block, the words in the keys of the instances that stay.
type usualTokens struct {
	view   *graph.View
	tokens map[addr.Block]map[plan.Text]bool
}

// novelty returns the words of an instance's key that no staying one has: the new
// user in "ana-billing" and "ana-orders".
func (u usualTokens) novelty(c *graph.Change) []togetherness {
	block := c.Address().Block()
	if u.tokens[block] == nil {
		u.tokens[block] = map[plan.Text]bool{}
		for _, object := range u.view.Objects(c.Block) {
			for _, key := range object.Address.Keys(0) {
				for token := range match.Tokens(plan.Text(key.Name())) {
					u.tokens[block][token] = u.tokens[block][token] || !object.Actions.Delete()
				}
			}
		}
	}
	_, key := u.view.OwnKey(c)
	novel := slices.DeleteFunc(slices.Collect(match.Tokens(plan.Text(key.Name()))), func(token plan.Text) bool { return u.tokens[block][token] })
	if words := plan.JoinTexts(novel, " "); c.Block != nil && u.view.Existed(c) && len(words) > 2 && !match.IsNumber(words) {
		return []togetherness{{action: c.Shown.Action, place: " " + string(words)}}
	}
	return nil
}

// Rekeyed makes one cause of a key that goes and the key that it has become.
func Rekeyed() graph.Step[graph.Merge] {
	return graph.Step[graph.Merge]{
		Name:  "rekeyed",
		Doc:   "One key of a block goes, and one comes that contains it or is part of it. Names that are made from the key change with it.",
		After: []string{"same entry", "variable count"},
		Run: func(v *graph.View, yield func(graph.Merge)) {
			type place struct {
				block addr.Block
				token plan.Text
			}
			gone := map[place][]*graph.Edit{}
			var fresh []*graph.Edit
			for e := range v.CausedBy(report.CauseAdded, report.CauseRemoved, report.CauseVariable) {
				if e != e.Change.Whole {
					continue
				}
				block, key := v.OwnKey(e.Change)
				for token := range match.Tokens(plan.Text(key.Name())) {
					if at := (place{block, token}); e.Change.Does(report.Delete) && len(gone[at]) < graph.CandidatesTried {
						gone[at] = append(gone[at], e)
					}
				}
				if e.Change.Does(report.Create) {
					fresh = append(fresh, e)
				}
			}
			for _, e := range fresh {
				block, key := v.OwnKey(e.Change)
				for token := range match.Tokens(plan.Text(key.Name())) {
					for _, other := range gone[place{block, token}] {
						_, old := v.OwnKey(other.Change)
						if a, b := plan.Text(key.Name()), plan.Text(old.Name()); match.Holds([]plan.Text{a}, b) || match.Holds([]plan.Text{b}, a) {
							yield(graph.Merge{Edit: e, With: other, Evidence: graph.Likely(graph.NewKey).With(other.Change)})
						}
					}
				}
			}
		},
	}
}

// Related unites the creations that refer to one another, and such deletions.
func Related() graph.Step[graph.Merge] {
	return graph.Step[graph.Merge]{
		Name:  "related",
		Doc:   "A new object refers to another new one, or a deleted object named another deleted one.",
		After: []string{"same entry"},
		Run: func(v *graph.View, yield func(graph.Merge)) {
			for e := range existences(v) {
				if e.Change.Does(report.Create) {
					joinReferenced(v, e, yield)
				} else {
					joinNamed(v, e, yield)
				}
			}
		},
	}
}

func joinReferenced(v *graph.View, e *graph.Edit, yield func(graph.Merge)) {
	for name, other := range v.Referenced(e) {
		// A known value that is not the other's shows that another instance is meant.
		if other.IsNew() && other.Whole.Cause() != nil && (e.Change.IsUnknown(name) || holdsName(e.Change, name, other)) {
			yield(graph.Merge{Edit: e, With: other.Whole, Follows: true, Evidence: graph.Likely(graph.RefersToNew).Of("", name)})
		}
	}
}

func holdsName(c *graph.Change, attribute string, other *graph.Change) bool {
	values := other.Entry.After()
	defer plan.Recycle(values)
	for value := range values.All() {
		if value.Kind == plan.String && match.IsDistinctive(value.Text) && c.NewTexts(attribute).Holds(value.Text) {
			return true
		}
	}
	return false
}

func joinNamed(v *graph.View, e *graph.Edit, yield func(graph.Merge)) {
	c := e.Change
	for _, id := range v.DeletedIn(c, match.Texts(c.Entry.Before())) {
		if id.Change.Heir() != nil || id.Change.Whole == nil {
			continue
		}
		merge := graph.Merge{Edit: e, With: id.Change.Whole}
		if slices.Contains(c.DependsOn(), id.Change.Address().Block()) {
			merge.Follows, merge.Evidence = true, graph.Likely(graph.DependedOnGone)
		}
		yield(merge)
	}
}

// Swap makes one cause of a new block and a removed one whose place it takes.
func Swap() graph.Step[graph.Merge] {
	return graph.Step[graph.Merge]{
		Name:  "swap",
		Doc:   "A single value that came from a block that is gone now comes from a new one.",
		After: []string{"related"},
		Run: func(v *graph.View, yield func(graph.Merge)) {
			isKind := func(c *graph.Change, kind report.CauseKind) bool {
				return c != nil && c.Whole != nil && c.Whole.Cause() != nil && c.Whole.Cause().Kind == kind
			}
			// In a list, one element may come as another goes by chance.
			for e := range v.Edits(func(e *graph.Edit) bool { return len(e.Links()) == 1 && len(e.Old) == 1 && !e.IsElement() }) {
				fresh := e.Links()[0].From
				if !isKind(fresh, report.CauseAdded) || !fresh.Does(report.Create) || v.Existed(fresh) {
					continue
				}
				for _, id := range v.DeletedIn(e.Change, e.Old) {
					if isKind(id.Change, report.CauseRemoved) && id.Change.Block == nil {
						yield(graph.Merge{Edit: id.Change.Whole, With: fresh.Whole, Evidence: graph.Likely(graph.TakesPlace)})
					}
				}
			}
		},
	}
}
