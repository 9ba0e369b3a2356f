// Package guess owns the steps that go by likeness, where nothing can be computed: they
// name where a cause enters the plan, and make one cause of several.
package guess

import (
	"strings"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// Lookup finds the values that come from a data source with a new result.
func Lookup() graph.Step[graph.Claim] {
	return graph.Step[graph.Claim]{
		Name:  "lookup",
		Doc:   "A new value is the result of a data source. Only a saved plan holds the earlier result.",
		After: []string{"copied value"},
		Run:   claimLookups,
	}
}

func claimLookups(v *graph.View, yield func(graph.Claim)) {
	if !v.HasLookups() {
		return
	}
	try := func(e *graph.AttrChange, targets []refgraph.Target, isDependency bool) {
		for _, target := range targets {
			claimLookup(v, e, target, isDependency, yield)
		}
	}
	for e := range v.OpenValues() {
		from := v.Sources(e)
		if try(e, from.Targets, true); from.Opaque {
			try(e, v.Dependencies(e.Change), true)
			try(e, v.LookupsAround(e.Change), false)
		}
	}
	claimComputedFromLookups(v, yield)
	for e := range v.OpenWholes(report.Create, report.Delete) {
		// A new block that repeats over a lookup says nothing about the lookup.
		if !v.Existed(e.Change) {
			continue
		}
		if from := v.Sources(e); e.Change.Does(report.Create) || len(from.Variables) == 0 && !from.Opaque {
			try(e, from.Targets, true)
		}
	}
}

// claimComputedFromLookups gives a result that is seen to be new the values that
// refer to it alone, such as its length.
func claimComputedFromLookups(v *graph.View, yield func(graph.Claim)) {
	result := func(target refgraph.Target) string {
		return string(target.Block.Address) + " " + target.Attribute.String()
	}
	seen := map[string]graph.Claim{}
	for e := range v.CausedBy(report.CauseDataSource) {
		for _, target := range v.Sources(e).Targets {
			if string(target.Block.Address) == e.Cause().Name && len(target.Attribute) > 0 {
				seen[result(target)] = e.Links()[0].Claim
			}
		}
	}
	for e := range v.OpenValues() {
		from := v.Sources(e)
		if _, areOwn := e.References(); len(seen) == 0 || !areOwn || len(from.Targets) != 1 || len(from.Variables) > 0 || from.Opaque {
			continue
		}
		if model, ok := seen[result(from.Targets[0])]; ok {
			yield(graph.Claim{Edit: e, Cause: model.Cause, Evidence: graph.Likely(graph.ComputedFromInput).Of(model.Evidence.Name, "")})
		}
	}
}

// lookupsTried is how many instances of a data block are compared with one edit.
const lookupsTried = 64

// claimLookup looks for target's result in e, which may be known to depend on it.
func claimLookup(v *graph.View, e *graph.AttrChange, target refgraph.Target, isDependency bool, yield func(graph.Claim)) {
	if !strings.HasPrefix(target.Block.Resource, "data.") || graph.Renders(target.Block) {
		return
	}
	for _, l := range match.First(v.Lookups(target.Block, target.Within(e.Change.Address())), lookupsTried) {
		if e.IsExplained() || !target.Admits(l.Address) {
			continue
		}
		attribute, value := resultIn(e, l, target, isDependency)
		if attribute == "" {
			continue
		}
		evidence := graph.Likely(graph.FollowsLookup)
		if earlier := v.EarlierResult(l.Address); earlier != nil {
			if match.Holds(match.Opened(earlier.Get(attribute)), value) || earlier.Get(attribute).Equal(l.Result().Get(attribute)) {
				continue
			}
			evidence = graph.Proven(graph.FollowsLookup)
		} else if v.WasHeld(string(l.Block.Address), value) {
			continue
		}
		yield(graph.Claim{Edit: e, Cause: graph.Key{Kind: report.CauseDataSource, Name: string(l.Block.Address)}, Evidence: evidence.Of(l.Address.Text, attribute)})
	}
}

// resultIn returns the attribute of a lookup that shows in e, with its most
// telling value: whole, as a part such as a line of a file, or by what it lost.
func resultIn(e *graph.AttrChange, l *graph.Lookup, target refgraph.Target, isDependency bool) (attribute string, value plan.Text) {
	if attribute, value = wholeResultIn(e, l, target); attribute != "" {
		return attribute, value
	}
	diff := e.Comparable()
	for result := range l.Result().All() {
		if isDependency && !delta.IsEmpty(result) && l.Block.Arguments[result.Key] == nil {
			if part := diff.PickedFrom(l.Texts(result.Key)); part != "" {
				return result.Key, part
			}
		}
	}
	result := l.Result().Get(target.Attribute.Attribute())
	if len(diff.New) == 0 && len(diff.Old) > 0 && result.Len() > 0 && newSupply(result).fills(e) {
		return result.Key, ""
	}
	return "", ""
}

// wholeResultIn returns the longest result that e brings in. An argument is no
// result, and a common word needs a reference to count.
func wholeResultIn(e *graph.AttrChange, l *graph.Lookup, target refgraph.Target) (attribute string, value plan.Text) {
	isReferenced, namesAttribute := len(target.Via) > 0, len(target.Attribute) > 0
	diff := e.Comparable()
	for result := range l.Result().All() {
		if delta.IsEmpty(result) || target.Attribute.Attribute() != result.Key && (namesAttribute || l.Block.Arguments[result.Key] != nil) {
			continue
		}
		textSet := l.Texts(result.Key)
		for _, text := range diff.AllGained(textSet) {
			isTelling := isReferenced && (namesAttribute || match.IsDistinctive(text)) || match.IsIdentifying(text)
			// An addition that merely mentions a result, such as the account's id, is not the lookup's.
			isNew := len(diff.Old) > 0 || e.Form == graph.Whole || len(textSet.All()) > 1 && (isReferenced || diff.AddsOnly(textSet))
			if len(text) > len(value) && isTelling && isNew {
				attribute, value = result.Key, text
			}
		}
	}
	return attribute, value
}
