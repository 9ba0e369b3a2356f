package review

import (
	"path/filepath"
	"slices"
	"strings"
)

// adoptLone lets what a record says of one unit of a stack stand for that plan alone.
func (x *index) adoptLone(r *record) {
	units := slices.Clone(r.Units)
	var refs []*changeRef
	for i := 0; r.Note != nil && i < len(r.Note.Changes); i++ {
		refs = append(refs, &r.Note.Changes[i])
	}
	for i := 0; r.Note != nil && i < len(r.Note.Answers); i++ {
		refs = append(refs, &r.Note.Answers[i].changeRef)
	}
	for _, ref := range refs {
		if len(r.Units) == 0 {
			units = append(units, unitRecord{Name: ref.Unit})
		}
	}
	lone := x.loneAmong(units)
	for i := range r.Units {
		if r.Units[i].Name == lone {
			r.Units[i].Name = ""
		}
	}
	for _, ref := range refs {
		if ref.Unit == lone {
			ref.Unit = ""
		}
	}
}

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
