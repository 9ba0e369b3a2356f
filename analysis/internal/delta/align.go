package delta

import (
	"slices"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// None stands for the missing side of a pair.
const None = -1

// Pair holds an index into the old sequence and one into the new.
type Pair struct{ From, To int }

// IsKept reports whether both sequences have the item.
func (p Pair) IsKept() bool { return p.From != None && p.To != None }

// Align matches two sequences, and returns all their items in order. Between
// two matches, the removed items come before the added ones.
//
// The library gives up on the shortest diff after some hundred edits, which
// keeps it linear. Hiding from it the items that only one side has keeps nearly
// every real edit from counting.
func Align[T comparable](old, planned []T) []Pair {
	ids := make(map[T]rune, len(old))
	for _, item := range old {
		if _, ok := ids[item]; !ok {
			ids[item] = rune(len(ids))
		}
	}
	isShared := make([]bool, len(ids))
	var left, right sequence
	for i, item := range planned {
		if id, ok := ids[item]; ok {
			isShared[id] = true
			right.add(id, i)
		}
	}
	for i, item := range old {
		if id := ids[item]; isShared[id] {
			left.add(id, i)
		}
	}
	return interleave(matches(left, right), len(old), len(planned))
}

// sequence is some of a sequence's items, with their places in it.
type sequence struct {
	ids    []rune
	places []int
}

func (s *sequence) add(id rune, place int) {
	s.ids, s.places = append(s.ids, id), append(s.places, place)
}

func matches(left, right sequence) []Pair {
	var kept []Pair
	i, j := 0, 0
	end := lcs.Diff{Start: len(left.ids), ReplStart: len(right.ids)}
	var changes []lcs.Diff
	if !slices.Equal(left.ids, right.ids) {
		changes = lcs.DiffRunes(left.ids, right.ids)
	}
	for _, change := range append(changes, end) {
		for ; i < change.Start && j < change.ReplStart; i, j = i+1, j+1 {
			if left.ids[i] == right.ids[j] {
				kept = append(kept, Pair{left.places[i], right.places[j]})
			}
		}
		i, j = max(i, change.End), max(j, change.ReplEnd)
	}
	return kept
}

func interleave(kept []Pair, oldLength, newLength int) []Pair {
	all := make([]Pair, 0, oldLength+newLength-len(kept)+1)
	i, j := 0, 0
	for _, match := range append(kept, Pair{oldLength, newLength}) {
		for ; i < match.From; i++ {
			all = append(all, Pair{i, None})
		}
		for ; j < match.To; j++ {
			all = append(all, Pair{None, j})
		}
		all = append(all, match)
		i, j = i+1, j+1
	}
	return all[:len(all)-1]
}

// Run measures the stretch at the start of pairs that is all kept, or all not.
func Run(pairs []Pair) int {
	n := 1
	for n < len(pairs) && pairs[n].IsKept() == pairs[0].IsKept() {
		n++
	}
	return n
}
