package cause

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// compareLists compares by content, since a plan does not tell lists from sets.
func (s *splitter) compareLists(old, planned *plan.Value) {
	if name := namingMember(old, planned); name != "" {
		s.compareNamed(name, old, planned)
		return
	}
	gone, fresh := withoutCommon(old, planned)
	var unknowns []*plan.Value
	fresh = slices.DeleteFunc(fresh, func(element *plan.Value) bool {
		if element.Kind == plan.Unknown {
			unknowns = append(unknowns, element)
		}
		return element.Kind == plan.Unknown
	})
	// With unknown elements about, a missing one may be any of them.
	mustBeAlike := len(unknowns) > 0 || len(gone) != len(fresh)
	for i, element := range fresh {
		var partner *plan.Value
		if at := closest(gone, element, mustBeAlike); at == 0 {
			partner, gone = gone[0], gone[1:]
		} else if at > 0 {
			partner = gone[at]
			gone = slices.Delete(gone, at, at+1)
		}
		s.element(plan.Index(i), partner, element)
	}
	if len(unknowns) > 0 {
		replaced := plan.Value{Kind: plan.List}
		for _, element := range gone {
			replaced.Items = append(replaced.Items, *element)
		}
		s.element(plan.Index(len(fresh)), &replaced, unknowns[0])
		return
	}
	for i, element := range gone {
		s.element(plan.Index(len(fresh)+i), element, nil)
	}
}

// element compares a pair of elements. One that comes or goes is a single edit.
func (s *splitter) element(step plan.Step, old, planned *plan.Value) {
	if old != nil && planned != nil {
		s.member(step, old, planned)
		return
	}
	if old.IsZero() && planned.IsZero() {
		return
	}
	s.path = append(s.path, step)
	s.add(old, planned)
	s.path = s.path[:len(s.path)-1]
}

// namingMember returns the member that names every element of both lists, as
// "key" does in a list of tags, or "".
func namingMember(old, planned *plan.Value) string {
	for _, name := range []string{"key", "Key", "name", "Name", "Sid"} {
		if namesAll(name, old) && namesAll(name, planned) && (max(old.Len(), planned.Len()) > 1 || isPair(old) || isPair(planned)) {
			return name
		}
	}
	return ""
}

func namesAll(name string, list *plan.Value) bool {
	if list.Len() > 0 && list.Items[0].Get(name).Scalar() == "" {
		return false
	}
	seen := make(map[string]bool, list.Len())
	for element := range list.All() {
		text := element.Get(name).Scalar()
		if text == "" || seen[string(text)] {
			return false
		}
		seen[string(text)] = true
	}
	return true
}

func isPair(list *plan.Value) bool {
	return list.Len() > 0 && valueOf(&list.Items[0]) != &list.Items[0]
}

// valueOf returns the value of a key/value pair, and any other element itself.
func valueOf(element *plan.Value) *plan.Value {
	for member := range element.All() {
		if isValueName(member.Key) && member.Kind != plan.Null {
			return member
		}
	}
	return element
}

// compareNamed compares lists as maps. The names become steps that count as
// indexes, since the configuration does not have them as attributes.
func (s *splitter) compareNamed(name string, old, planned *plan.Value) {
	before := make(map[string]*plan.Value, old.Len())
	for element := range old.All() {
		before[string(element.Get(name).Text)] = element
	}
	for element := range planned.All() {
		step := plan.Step{Key: string(element.Get(name).Text), IsIndex: true}
		if partner := before[step.Key]; partner != nil {
			s.member(step, partner, element)
		} else {
			s.element(step, nil, valueOf(element))
		}
		delete(before, step.Key)
	}
	for element := range old.All() {
		if key := element.Get(name).Text; before[string(key)] != nil {
			s.element(plan.Step{Key: string(key), IsIndex: true}, valueOf(element), nil)
		}
	}
}

// withoutCommon returns the elements that only one of the lists has.
func withoutCommon(old, planned *plan.Value) (gone, fresh []*plan.Value) {
	left := make(map[string]int, old.Len())
	contents := make([]string, 0, old.Len())
	for element := range old.All() {
		contents = append(contents, content(element))
		left[contents[len(contents)-1]]++
	}
	for element := range planned.All() {
		if text := content(element); left[text] > 0 && !element.HasUnknown() {
			left[text]--
		} else {
			fresh = append(fresh, element)
		}
	}
	for i, text := range contents {
		if left[text] > 0 {
			left[text]--
			gone = append(gone, &old.Items[i])
		}
	}
	return gone, fresh
}

// content spells out a value, less the parts that are zero.
func content(v *plan.Value) string {
	if v.Len() == 0 {
		return string(v.Scalar())
	}
	var text strings.Builder
	v.Any(func(item *plan.Value) bool {
		if item.Len() > 0 || !item.IsZero() {
			if item != v {
				text.WriteString(item.Key)
			}
			text.WriteString(string("\x00" + item.Text + "\x00"))
		}
		return false
	})
	return text.String()
}

// partnersTried keeps the pairing of long lists linear.
const partnersTried = 24

// closest returns the index of the candidate that element most likely stands
// for, or -1.
func closest(candidates []*plan.Value, element *plan.Value, mustBeAlike bool) int {
	best, bestScore := -1, -1.0
	for i, candidate := range firstOf(candidates, partnersTried) {
		if score := likeness(candidate, element); score > bestScore {
			best, bestScore = i, score
		}
	}
	if mustBeAlike && bestScore < 0.6 {
		return -1
	}
	return best
}

// likeness is the share of two objects' known members that are equal.
func likeness(a, b *plan.Value) float64 {
	var same, all float64
	for x, y := range plan.Members(a, b) {
		if y.HasUnknown() || x.IsZero() && y.IsZero() {
			continue
		}
		all++
		if x.Equal(y) {
			same++
		}
	}
	if all == 0 {
		return 0
	}
	return same / all
}
