package guess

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
			"or their keys share a word that no other key has, or they refer to one another.",
		After: []string{"existence"},
		Run: func(v *graph.View, yield func(graph.Merge)) {
			together := graph.MergeIndex[togetherness]{}
			words := newKeyWords(v)
			for e := range existences(v) {
				for _, key := range togethernessOf(v, e) {
					together.Join(key, e, yield)
				}
				if rare := words.rareIn(e.Change); rare != "" {
					together.Join(togetherness{action: e.Change.Shown.Action, place: " " + string(rare)}, e, yield)
				}
			}
			joinRekeyed(v, yield)
			for e := range existences(v) {
				if e.Change.Does(report.Create) {
					joinReferenced(v, e, words, yield)
				} else {
					joinNamed(v, e, yield)
				}
			}
		},
	}
}

// existences yields the creations and deletions that were claimed as causes of their own.
func existences(v *graph.View) iter.Seq[*graph.AttrChange] {
	return v.Edits(func(e *graph.AttrChange) bool {
		return e.Form == graph.Whole && e.IsExplained() && e.Links()[0].Cause.Own == e
	})
}

// togetherness is something that makes creations, or deletions, one cause.
type togetherness struct {
	action report.Action
	place  string
	key    addr.Key
}

func togethernessOf(v *graph.View, e *graph.AttrChange) []togetherness {
	c := e.Change
	action, existed := c.Shown.Action, v.Existed(c)
	block, key := v.OwnKey(c)
	found := []togetherness{{action, string(block), key}}
	if isWholeBlock := c.Block == nil || c.Does(report.Create) && !existed; isWholeBlock || key.IsIndex() {
		found = append(found, togetherness{action: action, place: string(block)})
	}
	// Each call of one module has the same blocks.
	if module := v.Plan.Module(c.Address().Module); module != nil && module.Call != nil && block == c.Address().Block() {
		found = append(found, togetherness{action, module.Call.Source + " " + c.Address().Resource, key})
	}
	// Two new blocks may repeat over one old collection for reasons of their own.
	if !key.IsIndex() && !existed {
		return found
	}
	from := v.Sources(e)
	for _, supplier := range from.Suppliers() {
		found = append(found, togetherness{action, supplier, key})
	}
	if match.IsDistinctive(plan.Text(key.Name())) && (from.Opaque || len(from.NamedValues) > 0) {
		found = append(found, togetherness{action: action, key: key})
	}
	return found
}

// joinReferenced unites a new object with the new ones that it refers to.
func joinReferenced(v *graph.View, e *graph.AttrChange, words keyWords, yield func(graph.Merge)) {
	for name, other := range v.Referenced(e) {
		if !other.IsNew() || other.Whole.Cause() == nil || areTwoEntries(v, e.Change, other) || words.differ(e.Change, other) {
			continue
		}
		// A known value that is not the other's shows that another instance is meant.
		if e.Change.IsUnknown(name) || holdsName(e.Change, name, other) {
			yield(graph.Merge{Edit: e, With: other.Whole, Follows: true, Evidence: graph.Likely(graph.RefersToNew).Of("", name)})
		}
	}
}

func holdsName(c *graph.Change, attribute string, other *graph.Change) bool {
	values := other.Entry.After()
	for value := range values.All() {
		if value.Kind == plan.String && match.IsDistinctive(value.Text) && c.NewTexts(attribute).Holds(value.Text) {
			return true
		}
	}
	return false
}

// joinNamed unites a deleted object with the deleted ones whose id or name it held.
func joinNamed(v *graph.View, e *graph.AttrChange, yield func(graph.Merge)) {
	c := e.Change
	for _, id := range v.DeletedIn(c, match.Texts(c.Entry.Before())) {
		if id.Change.Successor() != nil || id.Change.Whole == nil || areTwoEntries(v, c, id.Change) {
			continue
		}
		merge := graph.Merge{Edit: e, With: id.Change.Whole}
		if slices.Contains(c.DependsOn(), id.Change.Address().Block()) {
			merge.Follows, merge.Evidence = true, graph.Likely(graph.DependedOnGone)
		}
		yield(merge)
	}
}

// areTwoEntries reports whether c comes or goes with a module instance that has no key in
// common with the other's: module.consumer["fraud"] is removed, and so is a topic["signups"] that it read.
func areTwoEntries(v *graph.View, c, other *graph.Change) bool {
	step, _ := v.ComingOrGoing(c)
	_, key := v.OwnKey(other)
	own, others := plan.Text(step.Key.Name()), plan.Text(key.Name())
	return own != "" && others != "" && !match.ShareWord(own, others)
}
