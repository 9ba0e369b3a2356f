package export

import "slices"

func convert[From, To any](items []From, to func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = to(item)
	}
	return converted
}

func keep[Item any](items []Item, wanted func(Item) bool) []Item {
	return slices.DeleteFunc(slices.Clone(items), func(item Item) bool { return !wanted(item) })
}

// partition gathers the items that have the same key, in the order in which
// each key first occurs.
func partition[Item any, Key comparable](items []Item, keyOf func(Item) Key) [][]Item {
	var parts [][]Item
	places := map[Key]int{}
	for _, item := range items {
		key := keyOf(item)
		if _, seen := places[key]; !seen {
			places[key] = len(parts)
			parts = append(parts, nil)
		}
		parts[places[key]] = append(parts[places[key]], item)
	}
	return parts
}
