package tree

import "slices"

// gather sorts items into lists of equal key, in the order of first appearance.
// Like items mostly stand together, and a list that is one run shares their memory.
func gather[T any, K comparable](items []T, key func(T) K) [][]T {
	var lists [][]T
	places := map[K]int{}
	for len(items) > 0 {
		k, length := key(items[0]), 1
		for length < len(items) && key(items[length]) == k {
			length++
		}
		if place, seen := places[k]; seen {
			lists[place] = append(lists[place], items[:length]...)
		} else {
			places[k], lists = len(lists), append(lists, slices.Clip(items[:length]))
		}
		items = items[length:]
	}
	return lists
}

func each[T any](items []T, row func(T) *Node) []*Node {
	rows := make([]*Node, len(items))
	for i, item := range items {
		rows[i] = row(item)
	}
	return rows
}

// Where keeps the items that pass the test.
func Where[T any](items []T, test func(T) bool) []T {
	var kept []T
	for _, item := range items {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
