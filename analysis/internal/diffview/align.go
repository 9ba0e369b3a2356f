package diffview

import "github.com/aymanbagabas/go-udiff/lcs"

// none stands for the missing side of a pair.
const none = -1

// pair holds an index into the old sequence and one into the new.
type pair struct{ old, planned int }

func (p pair) isKept() bool { return p.old != none && p.planned != none }

// align matches two sequences, and returns all their items in order. Between
// two matches, the removed items come before the added ones.
//
// The library gives up on the shortest diff after some hundred edits, which
// keeps it linear. Hiding from it the items that only one side has keeps nearly
// every real edit from counting.
func align[T comparable](old, planned []T) []pair {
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

func matches(left, right sequence) []pair {
	var kept []pair
	i, j := 0, 0
	end := lcs.Diff{Start: len(left.ids), ReplStart: len(right.ids)}
	for _, change := range append(lcs.DiffRunes(left.ids, right.ids), end) {
		for ; i < change.Start && j < change.ReplStart; i, j = i+1, j+1 {
			if left.ids[i] == right.ids[j] {
				kept = append(kept, pair{left.places[i], right.places[j]})
			}
		}
		i, j = max(i, change.End), max(j, change.ReplEnd)
	}
	return kept
}

func interleave(kept []pair, oldLength, newLength int) []pair {
	all := make([]pair, 0, oldLength+newLength-len(kept)+1)
	i, j := 0, 0
	for _, match := range append(kept, pair{oldLength, newLength}) {
		for ; i < match.old; i++ {
			all = append(all, pair{i, none})
		}
		for ; j < match.planned; j++ {
			all = append(all, pair{none, j})
		}
		all = append(all, match)
		i, j = i+1, j+1
	}
	return all[:len(all)-1]
}

// run measures the stretch at the start of pairs that is all kept, or all not.
func run(pairs []pair) int {
	n := 1
	for n < len(pairs) && pairs[n].isKept() == pairs[0].isKept() {
		n++
	}
	return n
}
