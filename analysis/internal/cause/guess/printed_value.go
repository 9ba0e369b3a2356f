package guess

import (
	"slices"
	"strings"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// PrintedValue links the changes of a plan's text by the values that they show.
func PrintedValue() graph.Step[graph.Claim] {
	return graph.Step[graph.Claim]{
		Name:  "printed value",
		Doc:   "A text has no references, but an id that turns unknown here is that of the object replaced there.",
		After: []string{"drift", "rename", "unknown value"},
		Run: func(v *graph.View, yield func(graph.Claim)) {
			if v.Plan.Printed == nil {
				return
			}
			unknowns, names := indexUnknowns(v), sync.OnceValue(func() holdings { return indexNames(v) })
			for _, c := range v.Changes {
				if c.Does(report.Read) && c.LacksCode() && !c.IsExplained() {
					graph.YieldAll(names().readBy(c), yield)
				}
				for _, e := range c.Edits {
					if !mayWait(e) || e.IsExplained() {
						continue
					}
					if graph.YieldAll(unknowns.heldBy(e), yield); !e.IsExplained() && len(e.Path) > 1 {
						graph.YieldAll(names().beside(e), yield)
					}
				}
			}
		},
	}
}

// mayWait reports whether an unknown value may come from upstream. Most in a
// replacement are the provider's, so there only a trigger counts, if any is marked.
func mayWait(e *graph.AttrChange) bool {
	c := e.Change
	isUnmarked := len(c.Entry.ReplacePaths) == 0 && c.Whole == nil && !provider.IsIdentifier(e.Attribute())
	return e.Form == graph.Unknown && (c.Does(report.Update) || c.Does(report.Replace) && (e.ForcesReplacement() || isUnmarked))
}

// holding is a value that an attribute of a change held.
type holding struct {
	change *graph.Change
	graph.OldValue
}

// holdings finds changes by the values that they held.
type holdings struct {
	textSet *match.TextSet
	owners  graph.Nearby[plan.Text, holding]
}

func newHoldings(all []holding) holdings {
	h, texts := holdings{owners: graph.Nearby[plan.Text, holding]{}}, make([]plan.Text, len(all))
	for i, held := range all {
		texts[i] = held.Text
		h.owners.Add(held.Text, held.change, held)
	}
	h.textSet = match.NewTextSet(texts...)
	return h
}

// longestName is above any id or ARN. A longer value is a document, which costs
// much to index and is not copied whole.
const longestName = 512

// indexUnknowns files the old values of what is now unknown. It leaves out what a
// change itself waits for, as the policy of a bucket does for the name that is its id.
func indexUnknowns(v *graph.View) holdings {
	// Few old values stand anywhere else, and one token is enough to rule the others out.
	held := map[plan.Text]bool{}
	for e := range v.Edits(mayWait) {
		for token := range match.Tokens(e.Old...) {
			held[token] = true
		}
	}
	var all []holding
	for _, c := range v.Changes {
		var awaited []plan.Text
		for _, e := range c.FirstEdits() {
			if e.Form == graph.Unknown && e.ForcesReplacement() {
				awaited = append(awaited, e.Old...)
			}
		}
		for _, old := range c.Unknowns() {
			isOwn := !provider.IsAccountWide(old.Attribute) && !slices.Contains(awaited, old.Text)
			isTelling := match.IsIdentifying(old.Text) || isName(c, old.Attribute) && match.IsDistinctive(old.Text)
			if isOwn && isTelling && len(old.Text) <= longestName && held[match.LongestToken(old.Text)] {
				all = append(all, holding{c, old})
			}
		}
	}
	return newHoldings(all)
}

// isName reports whether others use the attribute to name c's object, or are named by it.
func isName(c *graph.Change, attribute string) bool {
	return provider.IsIdentifier(attribute) || strings.HasPrefix(c.Entry.Type, "random_")
}

// indexNames files the names and ids of the objects that change and stay.
func indexNames(v *graph.View) holdings {
	var all []holding
	for _, c := range v.Changes {
		if !c.Does(report.Update) && !c.Does(report.Replace) {
			continue
		}
		values := c.Entry.After()
		for value := range values.All() {
			if provider.IsIdentifier(value.Key) && match.IsDistinctive(value.Text) && !value.Sensitive {
				all = append(all, holding{c, graph.OldValue{Attribute: value.Key, Text: value.Text}})
			}
		}
	}
	return newHoldings(all)
}

// within links e to the nearest owners of the values that stand in texts, the longest
// first. A value that only stands inside a longer one, as an id in an ARN, is passed over.
func (h holdings) within(e *graph.AttrChange, texts []plan.Text, kind graph.EvidenceKind, fits func(holding) bool) (claims []graph.Claim) {
	found := h.textSet.Within(texts)
	slices.SortStableFunc(found, func(a, b plan.Text) int { return len(b) - len(a) })
	var taken []plan.Text
	for _, text := range match.First(found, graph.EditsTried) {
		if match.Holds(taken, text) && !slices.Contains(texts, text) {
			continue
		}
		owners := h.owners.Nearest(text, e.Change, func(o holding) bool { return o.change != e.Change && fits(o) })
		var changes []*graph.Change
		for _, owner := range owners {
			changes = append(changes, owner.change)
		}
		changes = graph.PreferSameName(e.Change, slices.Compact(changes))
		if len(changes) > 0 {
			at := slices.IndexFunc(owners, func(o holding) bool { return o.change == changes[0] })
			taken = append(taken, text)
			claims = append(claims, graph.Claim{Edit: e, From: changes[0], Attribute: owners[at].Attribute, Evidence: graph.LikelyIf(len(changes) == 1, kind)})
		}
	}
	return match.First(claims, graph.CandidatesTried)
}

// heldBy prefers names. Another attribute may only have the value from the same
// place as e, which the same name for it would suggest.
func (h holdings) heldBy(e *graph.AttrChange) []graph.Claim {
	if claims := h.within(e, e.Old, graph.HeldPrintedValue, func(o holding) bool { return isName(o.change, o.Attribute) }); claims != nil {
		return claims
	}
	return h.within(e, e.Old, graph.HeldPrintedValue, func(o holding) bool {
		isComputed := o.change.Does(report.Replace) || provider.Mirrored(o.Attribute) != ""
		return isComputed && o.Attribute != e.Attribute() && (slices.Contains(e.Old, o.Text) || len(o.Text) >= match.ShortestUniqueValue)
	})
}

// beside links an unknown value in a nested block to the object whose id that block
// has, as the version of a launch template stands beside its id.
func (h holdings) beside(e *graph.AttrChange) []graph.Claim {
	if len(e.Change.Edits) > graph.EditsTried {
		return nil
	}
	values := e.Change.Entry.After()
	id := values.At(e.Path[:len(e.Path)-1]).Get("id").Scalar()
	return h.within(e, []plan.Text{id}, graph.StandsBeside, func(o holding) bool { return o.Text == id && o.change.IsUnknown("") })
}

// readBy links a deferred read to the changing objects that its known arguments name.
func (h holdings) readBy(c *graph.Change) []graph.Claim {
	if c.Entry.Reason == tfjson.ActionReasonReadBecauseConfigUnknown {
		return nil
	}
	values := c.Entry.After()
	texts := match.Texts(values)
	// A mere word counts only as the end of an ARN or a path.
	return h.within(c.Whole, texts, graph.ReadNames, func(o holding) bool {
		return match.IsIdentifying(o.Text) || slices.ContainsFunc(texts, func(t plan.Text) bool { return t.HasSuffix(":"+o.Text) || t.HasSuffix("/"+o.Text) })
	})
}
