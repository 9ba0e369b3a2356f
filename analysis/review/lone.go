package review

import (
	"path/filepath"
	"strings"
)

// loneAmong returns the name that a lone plan had in a record of several, or "". That
// is the longest with which its path or its folder ends. A plan from standard input
// goes by its digest.
func (x *index) loneAmong(units []unitRecord) (name string) {
	if len(x.entries) == 0 || x.entries[0].change.Unit.Name != "" {
		return ""
	}
	lone := x.entries[0].change.Unit
	path, err := filepath.Abs(lone.Input)
	for _, unit := range units {
		endsIn := func(path string) bool { return strings.HasSuffix(filepath.ToSlash(path), "/"+unit.Name) }
		isNamed := err == nil && (endsIn(path) || endsIn(filepath.Dir(path)))
		if len(unit.Name) > len(name) && (isNamed || (lone.Input == "stdin" || unit.Unnamed) && unit.Digest == lone.Digest) {
			name = unit.Name
		}
	}
	return name
}
