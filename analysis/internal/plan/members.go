package plan

import (
	"iter"
	"slices"
	"strings"
)

// Members pairs the members of two objects by key, in order. One side of a
// pair is nil where only the other object has the key.
func Members(a, b *Value) iter.Seq2[*Value, *Value] {
	return func(yield func(*Value, *Value) bool) {
		left, right := a.members(), b.members()
		for len(left) > 0 || len(right) > 0 {
			var x, y *Value
			switch {
			case len(left) > 0 && len(right) > 0 && left[0].Key == right[0].Key:
				x, y, left, right = &left[0], &right[0], left[1:], right[1:]
			case len(right) == 0 || len(left) > 0 && left[0].Key < right[0].Key:
				x, left = &left[0], left[1:]
			default:
				y, right = &right[0], right[1:]
			}
			if !yield(x, y) {
				return
			}
		}
	}
}

func (v *Value) members() []Value {
	if !v.Is(Object) {
		return nil
	}
	return v.Items
}

func (v *Value) search(key string) (int, bool) {
	low, high := 0, len(v.Items)
	for low < high {
		if middle := (low + high) / 2; v.Items[middle].Key < key {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(v.Items) && v.Items[low].Key == key
}

func (v *Value) sortMembers() {
	for i := 1; i < len(v.Items); i++ {
		if v.Items[i-1].Key > v.Items[i].Key {
			slices.SortStableFunc(v.Items, func(a, b Value) int { return strings.Compare(a.Key, b.Key) })
			return
		}
	}
}

// addMembers merges members into an object, from the back, as both are in order
// in a plan that nobody has reformatted.
func (v *Value) addMembers(members []Value) {
	old := len(v.Items) - 1
	v.Items = append(v.Items, members...)
	for at, added := len(v.Items)-1, len(members)-1; added >= 0; at-- {
		if old >= 0 && v.Items[old].Key > members[added].Key {
			v.Items[at] = v.Items[old]
			old--
		} else {
			v.Items[at] = members[added]
			added--
		}
	}
	v.sortMembers()
}
