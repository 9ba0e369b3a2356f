package whatif

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/plan"
)

// trial is a version of the code with some objects.
type trial struct {
	*diff.Version
	*eval.Evaluator
}

func newTrial(version *diff.Version, objects func(addr.Instance) *plan.Value) *trial {
	if version == nil {
		return nil
	}
	return &trial{version, version.Evaluator(objects)}
}

const (
	// mostTrials bounds the versions that are read each way.
	mostTrials = 400
	// mostWork bounds [diff.Diff.Work], for code that is too large to be read that often.
	mostWork = 3 << 20
)

// mayTry reports whether one more trial may join those that are built.
func (t *Trials) mayTry(built map[*Atom]*trial) bool {
	return len(built) < mostTrials && t.Work() < mostWork
}

// trialFor returns a trial that gives what an atom alone makes of something in reach, or nil.
// Where no other edit is in reach, the new code gives that, and serves all such atoms at once.
func (t *Trials) trialFor(atom *Atom, in *reach) *trial {
	if in.decidesAll && len(in.upstream) == 0 && len(t.atomsIn(in).all) == 1 {
		return t.recoded
	}
	return t.trialAlone(atom)
}

// trialAlone returns the old code with one atom, or nil.
func (t *Trials) trialAlone(atom *Atom) *trial {
	if _, isBuilt := t.alone[atom]; !isBuilt && t.mayTry(t.alone) {
		version := t.With(func(e *diff.CodeEdit) bool { return t.atoms[e] == atom })
		t.alone[atom] = newTrial(version, func(at addr.Instance) *plan.Value { return t.objectWith(atom, at) })
	}
	return t.alone[atom]
}

// trialWithout returns the new code without one atom, or nil.
func (t *Trials) trialWithout(atom *Atom) *trial {
	if _, isBuilt := t.without[atom]; !isBuilt && t.mayTry(t.without) {
		t.without[atom] = newTrial(t.With(func(e *diff.CodeEdit) bool { return t.atoms[e] != atom }), t.plannedObject)
	}
	return t.without[atom]
}

// result is what a trial gives at one place.
type result struct {
	value *plan.Value
	// isAbsent is set where the code asks for no such instance.
	isAbsent bool
	// isUncomputed is set where an unknown value may well be known to Terraform.
	isUncomputed bool
}

func uncomputed() result { return result{value: &plan.Value{Kind: plan.Unknown}, isUncomputed: true} }

// probe computes one thing in a trial.
type probe func(*trial) result

func (p probe) in(t *trial) result {
	if t == nil {
		return uncomputed()
	}
	return p(t)
}

// outcome says how the results of two trials compare.
type outcome uint8

const (
	unknown outcome = iota
	same
	changed
)

func compare(a, b result) outcome {
	isBlank := func(r result) bool { return r.isUncomputed && r.value.Is(plan.Unknown) }
	switch {
	case isBlank(a) || isBlank(b):
		return unknown
	case a.isAbsent != b.isAbsent || !isAlike(a.value, b.value):
		return changed
	case a.value.HasUnknown():
		return unknown
	}
	return same
}

// isAlike reports whether two values are equal, and unknown in the same places.
func isAlike(a, b *plan.Value) bool {
	if !a.HasUnknown() || !b.HasUnknown() {
		return a.Equal(b)
	}
	return a.Kind == b.Kind && slices.EqualFunc(a.Items, b.Items, func(a, b plan.Value) bool { return a.Key == b.Key && isAlike(&a, &b) })
}

// compute returns the part of an expression at a path of keys, as far as that leads
// through maps. A missing expression is null.
func compute(scope eval.Scope, expr *plan.Expr, keys plan.Path) result {
	if expr == nil {
		return result{}
	}
	computed := scope.Expr(expr)
	value := computed.Value()
	for _, key := range keys {
		if value.Is(plan.Object) {
			value = value.Get(key.Key)
		}
	}
	return result{value: value, isUncomputed: computed.GaveUp() && value.HasUnknown()}
}

// ask tries the atoms in reach on what a probe computes for an instance.
func (t *Trials) ask(address addr.Instance, in *reach, value probe) Answer {
	candidates := t.candidates(address, in)
	if len(candidates) == 0 {
		return Answer{IsSame: !in.isOpen && len(in.edits)+len(in.upstream) == 0 || !in.isOpen && compare(value(t.old), value(t.planned)) == same}
	}
	var answer Answer
	old := value(t.old)
	for _, atom := range candidates {
		switch compare(old, value.in(t.trialFor(atom, in))) {
		case changed:
			answer.Sure, t.works[atom] = append(answer.Sure, atom), true
		case unknown:
			answer.Maybe = append(answer.Maybe, atom)
		case same:
		}
	}
	if answer.Sure == nil {
		answer = t.askWithout(candidates, answer.Maybe, value)
	}
	if answer.Edits = in.edits; slices.ContainsFunc(t.atomsIn(in).all, func(atom *Atom) bool { return !answer.Has(atom) }) {
		answer.Edits = t.editsOf(answer.Atoms(), in.edits)
	}
	answer.IsSame = len(answer.Atoms()) == 0 && !in.isOpen && compare(old, value(t.planned)) == same
	return answer
}

// editsOf returns those of some edits that are in the atoms.
func (t *Trials) editsOf(atoms []*Atom, among []*diff.CodeEdit) (edits []*diff.CodeEdit) {
	for _, e := range among {
		if slices.Contains(atoms, t.atoms[e]) {
			edits = append(edits, e)
		}
	}
	return edits
}

// askWithout finds the atoms that only do something together, as both sides of
// "count = var.a && var.b ? 1 : 0" do. Doubted holds those that may do it alone.
func (t *Trials) askWithout(candidates, doubted []*Atom, value probe) (answer Answer) {
	planned := value(t.planned)
	for _, atom := range candidates {
		if compare(planned, value.in(t.trialWithout(atom))) == changed {
			answer.Sure = append(answer.Sure, atom)
		} else if slices.Contains(doubted, atom) {
			answer.Maybe = append(answer.Maybe, atom)
		}
	}
	return answer
}
