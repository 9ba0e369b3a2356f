package addr

import "slices"

// Parting returns two addresses up to the call or resource at which they part,
// without the keys there.
func Parting(old, current Instance) (from, to string) {
	a, b := slices.Collect(old.Module.Steps()), slices.Collect(current.Module.Steps())
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	upTo := func(steps []Step, address Instance) string {
		if same < len(steps) {
			return steps[same].Unkeyed()
		}
		return address.Unkeyed()
	}
	return upTo(a, old), upTo(b, current)
}

// ChangedKey returns the for_each key in which two instances of one block differ,
// as each has it. Both are empty if they differ in any other way.
func ChangedKey(old, current Instance) (gone, fresh string) {
	a, b := old.Keys(0), current.Keys(0)
	if len(a) != len(b) || old.Block() != current.Block() {
		return "", ""
	}
	for i := range a {
		if a[i] == b[i] {
			continue
		}
		if a[i].Name() == "" || b[i].Name() == "" || !slices.Equal(a[i+1:], b[i+1:]) {
			break
		}
		return a[i].Name(), b[i].Name()
	}
	return "", ""
}
