package flow

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// CopiedValue finds known edits that repeat, or are computed from, what happens upstream.
func CopiedValue() graph.Step[graph.Claim] {
	return graph.Step[graph.Claim]{
		Name:  "copied value",
		Doc:   "A value repeats an edit, the name of a new object, the id of a deleted one, or drift that the plan accepts.",
		After: []string{"drift", "index shift", "hidden edit"},
		Run:   claimCopies,
	}
}

func claimCopies(v *graph.View, yield func(graph.Claim)) {
	drifted := map[*plan.Block][]*plan.Change{}
	for _, entry := range v.Plan.Drift {
		if block := v.Plan.Block(entry.Address); entry.Actions.Update() {
			drifted[block] = append(drifted[block], entry)
		}
	}
	for e := range v.OpenValues() {
		from := v.Sources(e)
		for _, target := range from.Targets {
			claimCopy(v, e, target, graph.Proven(graph.Repeats), yield)
			claimCopyOfDrift(v, e, target, drifted[target.Block], yield)
		}
		if !e.IsExplained() && from.Opaque {
			for _, target := range v.Dependencies(e.Change) {
				claimCopy(v, e, target, graph.Likely(graph.Repeats), yield)
			}
		}
		if !e.IsExplained() {
			claimLoss(v, e, yield)
		}
	}
	for e := range v.OpenValues() {
		claimDerived(v, e, yield)
	}
}

func claimCopy(v *graph.View, e *graph.AttrChange, target refgraph.Target, evidence graph.Evidence, yield func(graph.Claim)) {
	for _, from := range v.Closest(e, target) {
		claim := graph.Claim{Edit: e, From: from, Evidence: evidence}
		if from.Does(report.Create) {
			claim.Attribute = gainedAttribute(e, from, target.Attribute)
		} else if claim.Via = repeatedEdit(v, e, from, target.Attribute); claim.Via != nil {
			claim.Attribute = claim.Via.Attribute()
		}
		if claim.Attribute != "" {
			yield(claim)
		} else if evidence.Confidence == report.Proven && listsValueOf(e, from, target.Attribute) {
			yield(graph.Claim{Edit: e, From: from, Evidence: graph.Likely(graph.ListsValue)})
		}
	}
}

// listsValueOf reports whether e is an element that joins or leaves a list, and
// from comes or goes with that very value, as a splat would list it.
func listsValueOf(e *graph.AttrChange, from *graph.Change, attribute plan.Path) bool {
	element, values := e.New, from.Entry.After
	if from.Does(report.Delete) {
		element, values = e.Old, from.Entry.Before
	}
	comesOrGoes := from.Does(report.Create) || from.Does(report.Delete)
	isTelling := e.IsElement() && len(element) == 1 && match.IsIdentifying(element[0])
	return comesOrGoes && isTelling && slices.Contains(match.Texts(values().At(attribute)), element[0])
}

// repeatedEdit returns the edit of from that e repeats, or nil. Where the
// reference names no attribute, two edits may be alike only because both come
// from one variable or local; then neither follows from the other.
func repeatedEdit(v *graph.View, e *graph.AttrChange, from *graph.Change, attribute plan.Path) *graph.AttrChange {
	isNamed := len(attribute) > 0
	for _, other := range from.FirstEdits() {
		if other.Form != graph.Known || isNamed && other.Attribute() != attribute.Attribute() || !isNamed && len(other.Path) > 1 {
			continue
		}
		isSame := e.Signature() == other.Signature() ||
			other.IsScalar() && len(other.New) == 1 && e.Gains(other.New[0]) && (len(other.Old) == 0 || match.Holds(e.Old, other.Old[0]))
		if isSame && (isNamed || other.IsDistinctive() && !v.Sources(e).Shares(v.Sources(other))) {
			return other
		}
	}
	return nil
}

// gainedAttribute returns the attribute of a new object whose value e brings in.
func gainedAttribute(e *graph.AttrChange, created *graph.Change, attribute plan.Path) string {
	values := created.Entry.After()
	for value := range values.All() {
		isMeant := value.Key == attribute.Attribute() || len(attribute) == 0 && provider.IsName(value.Key)
		if isMeant && e.Gains(value.Text) {
			return value.Key
		}
	}
	return ""
}

func claimCopyOfDrift(v *graph.View, e *graph.AttrChange, target refgraph.Target, drifted []*plan.Change, yield func(graph.Claim)) {
	drifted = refgraph.Inside(drifted, target.Within(e.Change.Address()), func(c *plan.Change) addr.Instance { return c.Address })
	for _, entry := range match.First(drifted, graph.CandidatesTried) {
		if e.IsExplained() || !target.Admits(entry.Address) {
			continue
		}
		if other := repeatedEdit(v, e, v.Drift(entry), target.Attribute); other != nil {
			yield(graph.DriftClaim(e, other.Change, graph.Proven(graph.RepeatsDrift).Of("", other.Attribute())))
		}
	}
}

// claimLoss links an edit to the deleted object that it stops naming.
func claimLoss(v *graph.View, e *graph.AttrChange, yield func(graph.Claim)) {
	for _, id := range v.DeletedIn(e.Change, e.Old) {
		if e.Loses(id.Text) {
			yield(graph.Claim{Edit: e, From: id.Change, Attribute: id.Attribute, Evidence: graph.Likely(graph.DropsName)})
			return
		}
	}
}

// claimDerived explains a value that is computed from an attribute that differs, as
// a subnet's range is from its network's.
func claimDerived(v *graph.View, e *graph.AttrChange, yield func(graph.Claim)) {
	isAccountedFor := func(other *graph.AttrChange) bool { return other.Attribute() == e.Attribute() && other.IsExplained() }
	if slices.ContainsFunc(e.Change.FirstEdits(), isAccountedFor) {
		return
	}
	if other := derivedFrom(v, e); other != nil {
		yield(graph.Claim{Edit: e, From: other.Change, Via: other, Attribute: other.Attribute(), Evidence: graph.Likely(graph.ComputedFromChange)})
	}
}

func derivedFrom(v *graph.View, e *graph.AttrChange) *graph.AttrChange {
	from := v.Sources(e)
	for _, target := range from.Targets {
		mayMeanOtherKey := len(target.Via) > 1 && from.Keyed
		mayMeanOtherModule := target.Key == "" && len(v.Objects(target.Block)) > 1 && target.Shared < target.Block.Module.Depth
		candidates := v.Candidates(e, target)
		if len(target.Attribute) == 0 || len(candidates) != 1 || mayMeanOtherKey || mayMeanOtherModule {
			continue
		}
		for _, other := range candidates[0].FirstEdits() {
			if other.Form == graph.Known && other.Path.Overlaps(target.Attribute) && !match.Holds(e.New, match.Joined(other.Old)) {
				return other
			}
		}
	}
	return nil
}
