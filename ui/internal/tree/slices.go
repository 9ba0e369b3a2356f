package tree

// gather sorts items into lists of equal key, in the order of first appearance.
func gather[T any, K comparable](items []T, key func(T) K) [][]T {
	if len(items) == 1 {
		return [][]T{items}
	}
	var lists [][]T
	places := map[K]int{}
	for _, item := range items {
		k := key(item)
		place, seen := places[k]
		if !seen {
			place, places[k] = len(lists), len(lists)
			lists = append(lists, nil)
		}
		lists[place] = append(lists[place], item)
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
