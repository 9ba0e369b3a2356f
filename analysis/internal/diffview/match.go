package diffview

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// contextKeys tell a reader which element of a list is meant. The first
// identityKeys of them also tell that two elements are the same one.
var contextKeys = []string{
	"name", "Name", "key", "Sid", "sid", "device_name",
	"id", "Effect", "effect", "protocol", "from_port", "to_port", "rule_no", "path_pattern", "priority",
}

const (
	identityKeys = 6
	// candidatesEach keeps matching linear: an added element is compared with
	// this many of the removed ones.
	candidatesEach = 32
	// leastSimilarity is the share of members that an edited element must keep.
	leastSimilarity = 0.5
)

// step is one element of a list's diff.
type step struct {
	pair
	isMoved bool
	verdict verdict
}

// matchElements pairs the elements that are equal and in order, then those that
// only moved, then those that were edited.
func matchElements(old, planned []plan.Value) []step {
	if len(old) == 1 && len(planned) == 1 && (old[0].Len() > 0 || planned[0].Kind == plan.Unknown || isProse(&old[0])) {
		return []step{{pair: pair{0, 0}}}
	}
	oldContent, newContent := contents(old), contents(planned)
	aligned := align(oldContent, newContent)
	m := matcher{old: old, planned: planned, partners: map[int]int{}, taken: map[int]bool{}}
	for _, p := range aligned {
		if p.planned == none {
			m.removed = append(m.removed, p.old)
		} else if p.old == none {
			m.added = append(m.added, p.planned)
		}
	}
	m.pairBy(func(i int) hash { return oldContent[i] }, func(j int) hash { return newContent[j] })
	m.pairBy(func(i int) hash { return identityOf(&old[i]) }, func(j int) hash { return identityOf(&planned[j]) })
	m.pairSimilar()
	return m.steps(aligned)
}

func contents(elements []plan.Value) []hash {
	hashes := make([]hash, len(elements))
	for i := range elements {
		hashes[i] = contentOf(&elements[i])
	}
	return hashes
}

// identityOf is 0 for an element without a name.
func identityOf(v *plan.Value) hash {
	for _, key := range contextKeys[:identityKeys] {
		if name := v.Get(key).Scalar(); name != "" {
			return emptyHash.text(key, string(name))
		}
	}
	return 0
}

// matcher finds, for added elements, the removed ones that they used to be.
type matcher struct {
	old, planned   []plan.Value
	removed, added []int
	// partners maps new indexes to old ones, which are then taken.
	partners map[int]int
	taken    map[int]bool
}

func (m *matcher) join(i, j int) { m.partners[j], m.taken[i] = i, true }

func (m *matcher) dropPaired() {
	m.removed = slices.DeleteFunc(m.removed, func(i int) bool { return m.taken[i] })
	m.added = slices.DeleteFunc(m.added, func(j int) bool { _, ok := m.partners[j]; return ok })
}

func (m *matcher) pairBy(oldKey, newKey func(int) hash) {
	waiting := map[hash][]int{}
	for _, i := range m.removed {
		key := oldKey(i)
		waiting[key] = append(waiting[key], i)
	}
	for _, j := range m.added {
		if key := newKey(j); key != 0 && len(waiting[key]) > 0 {
			m.join(waiting[key][0], j)
			waiting[key] = waiting[key][1:]
		}
	}
	m.dropPaired()
}

func (m *matcher) pairSimilar() {
	for _, j := range m.added {
		near, _ := slices.BinarySearch(m.removed, j)
		start := max(0, near-candidatesEach/2)
		best, bestScore := none, 0.0
		for _, i := range m.removed[start:min(len(m.removed), start+candidatesEach)] {
			if m.taken[i] {
				continue
			}
			if score := similarity(&m.old[i], &m.planned[j]); score >= leastSimilarity && score > bestScore {
				best, bestScore = i, score
			}
		}
		if best != none {
			m.join(best, j)
		}
	}
}

// similarity is the share of two objects' members that are equal or may be.
func similarity(old, planned *plan.Value) float64 {
	if isProse(old) && isProse(planned) {
		return leastSimilarity
	}
	if a, b := identityOf(old), identityOf(planned); old.Kind != planned.Kind || a != b && a != 0 && b != 0 {
		return 0
	}
	var equal, total float64
	for a, b := range plan.Members(old, planned) {
		switch {
		case a.IsZero() && b.IsZero():
			continue
		case b.Is(plan.Unknown):
			equal += leastSimilarity
		case a.Equal(b):
			equal++
		}
		total++
	}
	return equal / max(total, 1)
}

// isProse reports whether a string is better compared inside than exchanged.
func isProse(v *plan.Value) bool {
	return v.Kind == plan.String && (strings.Contains(string(v.Text), "\n") || strings.HasPrefix(string(v.Text), "{"))
}

// steps puts each paired element at its new place. It has moved if it passed
// an element that stayed, or one that was paired before it.
func (m *matcher) steps(aligned []pair) []step {
	steps := make([]step, 0, len(aligned))
	latest := none
	for at := 0; at < len(aligned); {
		end, limit := at+run(aligned[at:]), len(m.old)
		if end < len(aligned) && aligned[end].isKept() {
			limit = aligned[end].old
		}
		for _, p := range aligned[at:end] {
			s := step{pair: p}
			if partner, ok := m.partners[p.planned]; ok {
				s.old, s.isMoved = partner, partner < latest || partner > limit
			}
			if s.isKept() && !s.isMoved {
				latest = s.old
			}
			if p.planned != none || !m.taken[p.old] {
				steps = append(steps, s)
			}
		}
		at = end
	}
	return steps
}
