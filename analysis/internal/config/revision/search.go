package revision

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// ask finds which of the edits in reach change what a probe computes.
func (r *Revision) ask(address addr.Instance, in *reach, value probe) Answer {
	unchanged := Answer{Verdict: Unchanged}
	if in.isOpen {
		unchanged.Verdict = Untold
	}
	if len(in.edits) == 0 {
		return unchanged
	}
	// Beside an unknown value an edit may not show, while it does beside the prior one.
	isPrior := false
	now, old := value(r.now, false), value(r.old, false)
	if now.equals(old) && now.value.HasUnknown() {
		isPrior, now, old = true, value(r.now, true), value(r.old, true)
	}
	isComputed := !now.isBroken && !old.isBroken && !(now.equals(old) && now.value.HasUnknown())
	if isComputed && now.equals(old) {
		return unchanged
	}
	candidates := r.narrowed(address, in)
	switch {
	case len(candidates) == 0:
		return Answer{Verdict: Untold}
	case len(candidates) == 1 && isComputed:
		return Answer{Computed, candidates, old.value}
	}
	s := search{r, func(w *world) outcome { return value(w, isPrior) }}
	// Two edits that each bring the same change about show only on the old code.
	if found := s.changing(candidates, now, false); found != nil {
		return Answer{Computed, found, old.value}
	}
	if found := s.changing(candidates, old, true); found != nil {
		return Answer{Computed, found, old.value}
	}
	if named := namedBy(address, candidates); len(named) > 0 {
		candidates = named
	} else if !isComputed {
		candidates = slices.DeleteFunc(candidates, r.isForOtherInstance)
	}
	if len(candidates) == 0 {
		return Answer{Verdict: Untold}
	}
	return Answer{Verdict: Reached, Edits: candidates}
}

// mostCandidates is how many edits are each tried on one value.
const mostCandidates = 32

// narrowed lists the edits in reach that can change a value. Of many, it drops
// those at the keys of other instances.
func (r *Revision) narrowed(address addr.Instance, in *reach) []*Edit {
	candidates := slices.DeleteFunc(slices.Collect(maps.Keys(in.edits)), func(e *Edit) bool {
		isRemark := e.In.Kind == "variable" && !e.IsDefinition && !slices.Contains([]string{"default", "type", "nullable", "sensitive"}, e.Argument())
		return r.declares(e) || isRemark || !r.IsLoaded(e)
	})
	if len(candidates) > mostCandidates {
		candidates = append(namedBy(address, candidates), slices.DeleteFunc(slices.Clone(candidates), r.isForOtherInstance)...)
	}
	slices.SortFunc(candidates, func(a, b *Edit) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, slices.Compare(a.Path, b.Path), cmp.Compare(a.Old, b.Old), cmp.Compare(a.New, b.New))
	})
	return slices.Compact(candidates)
}

// IsLoaded is false for an edit in a variable definitions file that the plan did not use.
func (r *Revision) IsLoaded(e *Edit) bool {
	return !e.IsDefinition || slices.Contains(r.definitions, e.File)
}

// entryKeys returns the keys at which an edit stands, and the element that it is.
func entryKeys(e *Edit) []string {
	if e.IsElement || e.Form == Renamed {
		return append(slices.Clip(e.Keys()), strings.Trim(string(e.Old), `"`), strings.Trim(string(e.New), `"`))
	}
	return e.Keys()
}

// namedBy returns the edits that stand at one of an instance's keys.
func namedBy(address addr.Instance, edits []*Edit) []*Edit {
	keys := address.Keys(0)
	return slices.DeleteFunc(slices.Clone(edits), func(e *Edit) bool {
		return !slices.ContainsFunc(keys, func(key addr.Key) bool { return key.Name() != "" && slices.Contains(entryKeys(e), key.Name()) })
	})
}

// isForOtherInstance reports whether an edit stands at the key of any instance.
func (r *Revision) isForOtherInstance(e *Edit) bool {
	if r.instanceKeys == nil {
		r.instanceKeys = map[string]bool{}
		for _, entry := range r.plan.Resources {
			for _, key := range entry.Address.Keys(0) {
				r.instanceKeys[key.Name()] = key.Name() != ""
			}
		}
	}
	return slices.ContainsFunc(entryKeys(e), func(key string) bool { return r.instanceKeys[key] })
}

// search tries edits one by one.
type search struct {
	*Revision
	value func(*world) outcome
}

// changing returns the edits that alone make a difference: each undone in the new
// code or, if isInverse, each made in the old.
func (s search) changing(candidates []*Edit, with outcome, isInverse bool) (found []*Edit) {
	var breaking []*Edit
	for _, e := range candidates {
		w := s.world(worldKey{first: e, isInverse: isInverse})
		if w == nil {
			continue
		}
		if without := s.value(w); without.isBroken && !with.isBroken {
			breaking = append(breaking, e)
		} else if !without.equals(with) && !with.isBroken || without.isBroken && differWhereKnown(with.value, without.value) {
			found = append(found, e)
		}
	}
	// A list that gains a name needs the entry of that name, wherever it is added.
	for _, needed := range breaking {
		for _, e := range found {
			if w := s.world(worldKey{first: needed, second: e}); !isInverse && w != nil && !s.value(w).isBroken && !slices.Contains(s.needs[e], needed) {
				s.needs[e] = append(s.needs[e], needed)
			}
		}
	}
	return found
}

// differWhereKnown reports whether two values differ, whatever their unknown parts are.
func differWhereKnown(a, b *plan.Value) bool {
	switch {
	case a.Is(plan.Unknown) || b.Is(plan.Unknown):
		return false
	case a.Len() == 0 || a.Len() != b.Len():
		return !a.Equal(b)
	}
	for i := range a.Items {
		if a.Items[i].Key != b.Items[i].Key || differWhereKnown(&a.Items[i], &b.Items[i]) {
			return true
		}
	}
	return false
}
