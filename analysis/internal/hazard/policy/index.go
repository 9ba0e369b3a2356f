package policy

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// index finds the statements of a document that take in a request, without
// trying them all.
type index struct {
	statements []statement
	spellings  map[string]bool
	// exact lists statements under each plain name of their scope, and starts under
	// what comes before the first * of each pattern.
	exact, starts [len(request{})]map[string][]int
}

func newIndex(d Document) index {
	x := index{statements: d.statements, spellings: map[string]bool{}}
	for place := range x.exact {
		x.exact[place], x.starts[place] = map[string][]int{}, map[string][]int{}
	}
	for i, s := range d.statements {
		x.spellings[s.spelling] = true
		for place, names := range s.scope {
			for _, name := range names {
				if start, _, isPattern := strings.Cut(folded(place, name), "*"); isPattern {
					x.starts[place][start] = append(x.starts[place][start], i)
				} else {
					x.exact[place][start] = append(x.exact[place][start], i)
				}
			}
		}
	}
	return x
}

// folded folds the case of an action, as AWS does.
func folded(place int, name *plan.Value) string {
	if place == actions {
		return string(name.Text.Lower())
	}
	return string(name.Text)
}

// names reports whether a statement that passes a test takes in every part of r
// that is not nil.
func (x index) names(r request, passes func(statement) bool) bool {
	var fewest [][]int
	least := -1
	for place, wanted := range r {
		if wanted == nil {
			continue
		}
		if lists, count := x.candidates(place, folded(place, wanted)); least < 0 || count < least {
			fewest, least = lists, count
		}
	}
	return slices.ContainsFunc(fewest, func(list []int) bool {
		return slices.ContainsFunc(list, func(i int) bool { return x.statements[i].takesIn(r) && passes(x.statements[i]) })
	})
}

func (x index) candidates(place int, wanted string) (lists [][]int, count int) {
	lists, count = [][]int{x.exact[place][wanted]}, len(x.exact[place][wanted])
	for end := range len(wanted) + 1 {
		if list := x.starts[place][wanted[:end]]; list != nil {
			lists, count = append(lists, list), count+len(list)
		}
	}
	return lists, count
}

func (s statement) takesIn(r request) bool {
	for place, wanted := range r {
		isMatch := func(pattern *plan.Value) bool { return matches(folded(place, pattern), folded(place, wanted)) }
		if wanted != nil && !slices.ContainsFunc(s.scope[place], isMatch) {
			return false
		}
	}
	return true
}
