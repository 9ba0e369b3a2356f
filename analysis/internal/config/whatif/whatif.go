// Package whatif owns telling which edits of the code bring a change about.
//
// It asks what Terraform would plan for each edit alone: it computes the old code with that
// edit made, over the objects as that edit leaves them. Where no edit does it alone, it asks
// which ones the new code cannot do without.
package whatif

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// Answer says which atoms bring something about. Its zero value means that nothing is known.
type Answer struct {
	// Sure holds those that are computed to, and Maybe those that it draws on where it cannot be computed.
	Sure, Maybe []*Atom
	// Edits holds those of their edits that reach it without passing through another object. Do not modify it.
	Edits []*diff.CodeEdit
	// IsSame is set where the old code is seen to come to the same as the new.
	IsSame bool
}

// Atoms returns the sure ones, and then the others.
func (a Answer) Atoms() []*Atom { return slices.Concat(a.Sure, a.Maybe) }

// Has reports whether an atom brings it about, or may.
func (a Answer) Has(atom *Atom) bool {
	return slices.Contains(a.Sure, atom) || slices.Contains(a.Maybe, atom)
}

// and joins the answers about two parts of something.
func (a Answer) and(other Answer) Answer {
	sure := joined(a.Sure, other.Sure)
	maybe := slices.DeleteFunc(slices.Clone(joined(a.Maybe, other.Maybe)), func(atom *Atom) bool { return slices.Contains(sure, atom) })
	return Answer{sure, maybe, merged(a.Edits, other.Edits), a.IsSame && other.IsSame}
}

func joined[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(slices.Clip(list), item)
		}
	}
	return list
}

// Trials answers for one plan. It remembers its answers, so it is not safe for concurrent use.
type Trials struct {
	*diff.Diff
	atoms map[*diff.CodeEdit]*Atom
	// old has the objects as they are, and planned as the plan leaves them. Recoded has the new code over the old objects.
	old, planned, recoded *trial
	alone, without        map[*Atom]*trial
	reaches               *refgraph.Fold[*reach]
	reached               map[**diff.CodeEdit]reachedAtoms
	files                 map[*plan.Expr]*reach
	answers               map[question]Answer
	upstream              map[upstreamKey][]*Atom
	uses                  []use
	usesOf                map[*plan.Block][]use
	// uncomputed is filled when it is first needed.
	uncomputed *reach
	// works holds the atoms that are seen to bring something about alone.
	works map[*Atom]bool
	objects
}

type question struct{ address, about string }

// New decides which edits go together, and is then ready for questions.
func New(d *diff.Diff) *Trials {
	t := &Trials{
		Diff: d, objects: indexObjects(d), alone: map[*Atom]*trial{}, without: map[*Atom]*trial{},
		files: map[*plan.Expr]*reach{}, reached: map[**diff.CodeEdit]reachedAtoms{},
		answers: map[question]Answer{}, upstream: map[upstreamKey][]*Atom{}, works: map[*Atom]bool{}, usesOf: map[*plan.Block][]use{},
	}
	t.reaches = refgraph.NewFold(refgraph.Influence|refgraph.Repeats, t.sumReach)
	oldObject := func(at addr.Instance) *plan.Value { return t.objectWith(nil, at) }
	t.old, t.planned, t.recoded = newTrial(d.Old, oldObject), newTrial(d.New, t.plannedObject), newTrial(d.New, oldObject)
	t.indexUses()
	t.bundle()
	return t
}

// remember answers a question once. One that leads back to itself gets no answer there.
func (t *Trials) remember(address addr.Instance, about string, find func() Answer) Answer {
	asked := question{address.Text, about}
	if _, isKnown := t.answers[asked]; !isKnown {
		t.answers[asked] = Answer{}
		t.answers[asked] = find()
	}
	return t.answers[asked]
}

// sure returns the answer that names some edits, any of which may be nil.
func (t *Trials) sure(edits ...*diff.CodeEdit) Answer {
	answer := Answer{IsSame: true}
	for _, e := range edits {
		if e != nil {
			answer = answer.and(Answer{Sure: []*Atom{t.atoms[e]}, Edits: []*diff.CodeEdit{e}})
			t.works[t.atoms[e]] = true
		}
	}
	return answer
}

func (t *Trials) maybe(edits ...*diff.CodeEdit) Answer {
	answer := t.sure(edits...)
	answer.Sure, answer.Maybe = nil, answer.Sure
	return answer
}
