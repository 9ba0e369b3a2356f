package origin

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// VariableValue finds the values that come from a root variable.
func VariableValue() graph.Step[graph.Claim] {
	return graph.Step[graph.Claim]{
		Name:  "variable value",
		Doc:   "A new value, or a new key, is in a root variable. No plan records a variable's earlier value, so this is never more than likely.",
		After: []string{"lookup", "index shift"},
		Run:   overVariables(variables.claimValues),
	}
}

func (vs variables) claimValues() {
	v := vs.view
	byToken, byName := sync.OnceValue(vs.byToken), sync.OnceValue(vs.byName)
	for e := range v.OpenValues() {
		from := v.Sources(e)
		for _, name := range from.Variables {
			vs.claimReferenced(e, name)
		}
		if e.IsExplained() || !from.Opaque || from.Expr == nil && len(e.Path) <= 1 {
			continue
		}
		if name := byName()[match.Plain(e.Setting())]; name != "" && vs.setsNamesake(e, name) {
			vs.claim(e, name, graph.Likely(graph.MayTakeVariable))
			continue
		}
		var names []string
		for _, token := range match.First(e.Added(), graph.EditsTried) {
			names = append(names, byToken()[token]...)
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			vs.claimUnreferenced(e, name)
		}
	}
	// An existing block that gains or loses instances shows a variable to be new, too.
	for e := range v.OpenWholes(report.Create, report.Delete) {
		if v.Existed(e.Change) {
			vs.claimInstance(e)
		}
	}
}

func (vs variables) byName() map[plan.Text]string {
	index := map[plan.Text]string{}
	for name := range vs.supplies {
		index[match.Plain(plan.Text(name))] = max(index[match.Plain(plan.Text(name))], name)
	}
	return index
}

// setsNamesake reports whether a setting that is called like a variable takes its
// value, in any case. An entry of a collection may well have a number of its own.
func (vs variables) setsNamesake(e *graph.Edit, name string) bool {
	value := vs.supplies[name].value.Scalar()
	return e.Exchanges() && value != "" && e.New[0].Lower() == value.Lower() && (!match.IsNumber(value) || !vs.view.Sources(e).Keyed)
}

// byToken lists a few variables under each token of their values.
func (vs variables) byToken() map[plan.Text][]string {
	index := map[plan.Text][]string{}
	for _, name := range slices.Sorted(maps.Keys(vs.supplies)) {
		for token := range match.Tokens(vs.supplies[name].stock.All()...) {
			if names := index[token]; len(names) < graph.CandidatesTried && !slices.Contains(names, name) {
				index[token] = append(names, name)
			}
		}
	}
	return index
}

// claimReferenced looks for the value of a variable that e refers to.
func (vs variables) claimReferenced(e *graph.Edit, name string) {
	s, ok := vs.supplies[name]
	if !ok {
		return
	}
	switch gained := cmp.Or(e.Gained(s.stock), e.PickedFrom(s.stock)); {
	case gained == "":
		if len(e.New) == 0 && s.isCollection() && !e.IsExplained() && s.fills(e) {
			vs.claim(e, name, graph.Likely(graph.DropsFromVariable))
		}
	case !match.IsDistinctive(gained) && isNamedAfterAnother(vs.view, e, name):
	case vs.isNewValue(e, name, gained):
		vs.claim(e, name, graph.Likely(graph.TakesVariable))
	}
}

// claimUnreferenced looks for the value of a variable that only a local can have
// passed on. The commoner the value, the more of the edit it must be.
func (vs variables) claimUnreferenced(e *graph.Edit, name string) {
	s := vs.supplies[name]
	gained, replaces := e.Gained(s.stock), len(e.Old) > 0
	if gained == "" || !replaces && !s.isCollection() {
		return
	}
	isAllOfIt := e.AddsOnly(s.stock)
	isNewNumber := replaces && isAllOfIt && len(gained) >= 2 && match.IsDigit(gained[0])
	isTellingWord := match.IsDistinctive(gained) && (isAllOfIt || match.IsIdentifying(gained) || replaces && !s.isCollection())
	if (isNewNumber || isTellingWord) && vs.isNewValue(e, name, gained) {
		vs.claim(e, name, graph.Likely(graph.MayTakeVariable))
	}
}

// isNewValue reports whether what e gains can be new to a variable. An addition
// that only mentions an old value, such as a new statement with the region in it, is not.
func (vs variables) isNewValue(e *graph.Edit, name string, gained plan.Text) bool {
	s := vs.supplies[name]
	isPartOfAddition := len(e.Old) == 0 && !e.AddsOnly(s.stock)
	if isPartOfAddition && (!s.isCollection() || e.Change.OldTexts(e.Attribute()).Holds(gained)) {
		return false
	}
	return !vs.view.WasHeld("var."+name, gained)
}
