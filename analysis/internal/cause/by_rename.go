package cause

import (
	"cmp"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// side is a deletion with its old values, or a creation with its planned ones.
type side struct {
	*node
	values *plan.Value
	paired bool
}

type pair struct {
	gone, fresh *side
	resemblance
}

// byRename pairs deletions with creations of the same type and values.
func (s *Search) byRename() {
	pairs := s.possiblePairs()
	slices.SortStableFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(a.different, b.different), cmp.Compare(b.same, a.same), cmp.Compare(b.affinity(), a.affinity()))
	})
	met, renamed := meeting[string]{}, map[string]bool{}
	pairUp := func(fits func(pair) bool) {
		for _, p := range pairs {
			if p.isFree() && fits(p) {
				s.pairUp(p, met)
				renamed[p.renaming()] = true
			}
		}
	}
	pairUp(s.keepsName)
	// An object with no name of its own goes with those renamed in the same way,
	// or else must be the only one that fits.
	fits := map[*side]int{}
	for _, p := range pairs {
		if p.different == 0 && p.isFree() {
			fits[p.gone]++
			fits[p.fresh]++
		}
	}
	pairUp(func(p pair) bool {
		isOnlyFit := p.different == 0 && fits[p.gone] == 1 && fits[p.fresh] == 1
		return p.goesWith(renamed) || isOnlyFit && s.isTelling(p)
	})
	pairUp(func(p pair) bool { return p.goesWith(renamed) })
}

func (p pair) isFree() bool { return !p.gone.paired && !p.fresh.paired }

// keepsName reports whether the object has its old name and most of its values.
// Where its block has just been given another label, half of them will do.
func (s *Search) keepsName(p pair) bool {
	isRelabelled := p.gone.Block == nil && !s.existed(p.fresh.node) && p.affinity() > 0
	return p.named && (p.different*3 <= p.same || isRelabelled && p.different <= p.same)
}

// isTelling reports whether it says anything that the pair's values agree. Under
// a new key, they must be values that the block's other instances do not have.
func (s *Search) isTelling(p pair) bool {
	hasTwin, hasSibling := s.compareSiblings(p)
	return !hasTwin && (p.same > 0 && p.rekeyed == 0 || p.rekeyed > 0 && hasSibling)
}

// neighboursTried is how many deletions are compared with one creation.
const neighboursTried = 24

func (s *Search) possiblePairs() []pair {
	deleted := map[string][]*side{}
	for e := range s.openWholes(report.Delete) {
		deleted[e.node.Entry.Type] = append(deleted[e.node.Entry.Type], &side{node: e.node})
	}
	indexes := map[string]map[string][]*side{}
	var pairs []pair
	for e := range s.openWholes(report.Create) {
		kind := e.node.Entry.Type
		if len(deleted[kind]) == 0 {
			continue
		}
		if indexes[kind] == nil {
			indexes[kind] = indexByValue(deleted[kind])
		}
		fresh := &side{node: e.node, values: e.node.Entry.After()}
		for _, gone := range fresh.closest(deleted[kind], indexes[kind]) {
			if !s.changesRegion(gone, fresh) {
				pairs = append(pairs, pair{gone, fresh, fresh.compare(gone.address(), gone.values)})
			}
		}
	}
	return pairs
}

func indexByValue(deleted []*side) map[string][]*side {
	index := map[string][]*side{}
	for _, gone := range deleted {
		gone.values = gone.Entry.Before()
		for attribute := range gone.values.All() {
			key := attribute.Key + "=" + content(attribute)
			index[key] = append(index[key], gone)
		}
	}
	return index
}

// closest narrows many deletions down to those that share the creation's rarest
// value, and then to its neighbours by address.
func (fresh *side) closest(deleted []*side, index map[string][]*side) []*side {
	for attribute := range fresh.values.All() {
		if len(deleted) <= neighboursTried {
			return deleted
		}
		sharing := index[attribute.Key+"="+content(attribute)]
		if !attribute.HasUnknown() && len(sharing) > 0 && len(sharing) < len(deleted) {
			deleted = sharing
		}
	}
	at, _ := slices.BinarySearchFunc(deleted, fresh, func(a, b *side) int {
		return addr.Compare(a.address().Text, b.address().Text)
	})
	start := max(0, at-neighboursTried/2)
	return deleted[start:min(len(deleted), start+neighboursTried)]
}

// affinity counts the parts that the two addresses have in common.
func (p pair) affinity() int {
	old, current := p.gone.address(), p.fresh.address()
	affinity := 0
	for _, isSame := range []bool{old.Module == current.Module, old.Resource == current.Resource} {
		if isSame {
			affinity++
		}
	}
	if isSameBlock := affinity == 2; old.Key != current.Key && !isSameBlock {
		return 0
	}
	return affinity
}

func (p pair) goesWith(renamed map[string]bool) bool {
	return p.different <= p.same && p.affinity() > 0 && renamed[p.renaming()]
}

// renaming says how the address changes, whatever the type.
func (p pair) renaming() string {
	old, current := p.gone.address(), p.fresh.address()
	if old.Module != current.Module {
		return string(old.Module + " " + current.Module)
	}
	if old.Resource == current.Resource {
		return string(old.Module+" ") + string(old.Key) + " " + string(current.Key)
	}
	return string(old.Module+" ") + localName(old) + " " + localName(current)
}

func (s *Search) pairUp(p pair, met meeting[string]) {
	p.gone.paired, p.fresh.paired = true, true
	p.gone.BelongsAt = p.fresh.address().Text
	p.fresh.reborn = true
	p.fresh.recordUnknowns(p.gone.values, p.fresh.values)
	r := s.explainReaddressing(p.fresh.whole(), p.gone.address(), report.CauseRenamed, met)
	values := "its values"
	if p.different+p.rekeyed > 0 {
		values = "some of its values"
		p.fresh.whole().links[0].text = "has some of the values of " + p.gone.address().Text + ", which is destroyed; others differ"
		r.detail = "An object is destroyed at one address, and a like one is created at another. Not all of their values are the same."
	}
	p.gone.whole().startAt(r, "equal values", report.Likely, "is destroyed, and "+p.fresh.address().Text+" is created with "+values)
}
