package plan

import "strings"

// Lookup follows a dotted path such as "settings.tier", looking into the first
// of any nested blocks on the way. Like At, it stops at an unknown value.
func (v *Value) Lookup(path string) *Value {
	for name := range strings.SplitSeq(path, ".") {
		if v.Is(List) && v.Len() > 0 {
			v = &v.Items[0]
		}
		if v.Is(Unknown) {
			return v
		}
		v = v.Get(name)
	}
	return v
}
