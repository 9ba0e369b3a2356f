package whatif

import (
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/plan"
)

// Atom is an edit of the code with all the others that it cannot be made without.
type Atom struct {
	// Edits is in the order of the files and lines.
	Edits []*diff.CodeEdit
}

// AtomOf returns the atom that an edit is in.
func (t *Trials) AtomOf(e *diff.CodeEdit) *Atom { return t.atoms[e] }

func (t *Trials) unite(a, b *Atom) {
	if a == b {
		return
	}
	for _, e := range b.Edits {
		t.atoms[e] = a
	}
	clear(t.reached)
	a.Edits = append(a.Edits, b.Edits...)
	slices.SortFunc(a.Edits, byNumber)
}

// bundle decides the atoms, first by what each edit refers to and then by whether the code stays valid.
func (t *Trials) bundle() {
	t.atoms = map[*diff.CodeEdit]*Atom{}
	for _, e := range t.Edits {
		t.atoms[e] = &Atom{[]*diff.CodeEdit{e}}
	}
	// An output or a local that nothing needs ties nothing together.
	needed := slices.DeleteFunc(slices.Clone(t.Edits), func(e *diff.CodeEdit) bool {
		return t.OnlyDeclares(e) || e.In.Kind == "output" && e.In.Dir == "."
	})
	isFollowed := map[*diff.CodeEdit]bool{}
	for ; len(needed) > 0; needed = needed[1:] {
		if e := needed[0]; !isFollowed[e] {
			isFollowed[e] = true
			for _, other := range t.Needs(e) {
				t.unite(t.atoms[e], t.atoms[other])
				needed = append(needed, other)
			}
		}
	}
	t.uniteCrowds()
	for _, e := range t.Edits {
		if t.atoms[e].Edits[0] == e && len(t.Edits) <= mostTrials && t.Work() < mostWork/2 {
			t.makeValid(t.atoms[e])
		}
	}
}

// mostApart is how many atoms are told apart in one value.
const mostApart = 200

// uniteCrowds makes one atom of the edits in an argument, a local or a file, where one value
// draws on too many of them. To try each on each instance would take their square.
func (t *Trials) uniteCrowds() {
	type place struct {
		in       diff.Declaration
		argument string
	}
	for _, u := range t.uses {
		if len(u.reach.edits) <= mostApart {
			continue
		}
		crowds := map[place][]*diff.CodeEdit{}
		for _, e := range u.reach.edits {
			at := place{in: e.In}
			if len(e.Keys()) < len(e.Path) {
				at.argument = e.Argument()
			}
			crowds[at] = append(crowds[at], e)
		}
		for _, crowd := range crowds {
			for i := 1; i < len(crowd) && len(crowd) > mostApart; i++ {
				t.unite(t.atoms[crowd[0]], t.atoms[crowd[i]])
			}
		}
	}
}

// makeValid adds to an atom the others without which Terraform would refuse the code, as
// it does a name in a list while the map that it is looked up in lacks that key.
func (t *Trials) makeValid(atom *Atom) {
	var uses []use
	var others []*Atom
	for _, u := range t.uses {
		// Nothing could mend what draws on this atom alone, since the new code is valid.
		if atoms := t.candidates(addr.Instance{}, u.reach); len(atoms) > 1 && slices.Contains(atoms, atom) {
			uses, others = append(uses, u), joined(others, atoms)
		}
	}
	if len(others) == 0 || len(others) > mostCandidates || t.isValid(uses, []*Atom{atom}) || !t.isValid(uses, others) {
		return
	}
	for _, other := range slices.Clone(others) {
		fewer := slices.DeleteFunc(slices.Clone(others), func(a *Atom) bool { return a == other })
		if other != atom && t.isValid(uses, fewer) {
			others = fewer
		}
	}
	for _, other := range others {
		t.unite(atom, other)
	}
}

// isValid reports whether the old code with some atoms has only errors that the old or the new code has too.
func (t *Trials) isValid(uses []use, atoms []*Atom) bool {
	v := newTrial(t.With(func(e *diff.CodeEdit) bool { return slices.Contains(atoms, t.atoms[e]) }), t.plannedObject)
	if v == nil {
		return false
	}
	failures := t.failures(v, uses)
	if len(failures) == 0 {
		return true
	}
	usual := slices.Concat(t.failures(t.planned, uses), t.failures(t.old, uses))
	return !slices.ContainsFunc(failures, func(failure string) bool { return !slices.Contains(usual, failure) })
}

// failures computes the uses for each instance that changes, and returns the errors.
func (t *Trials) failures(v *trial, uses []use) []string {
	for _, u := range uses {
		for _, address := range t.instances[u.block] {
			if entry := t.entries[address.Text]; entry != nil && entry.LeavesAlone() {
				continue
			}
			if exists, _ := v.Has(address); exists && v.Block(address).Arguments[u.argument] != nil {
				v.At(address).Expr(v.Block(address).Arguments[u.argument])
			}
		}
	}
	return v.Failures()
}

// use is an argument of a block, or with "" its instances, that some edit can reach.
type use struct {
	block    *plan.Block
	argument string
	// reach includes what decides which instances there are.
	reach *reach
}

func (t *Trials) indexUses() {
	for module := range t.Plan.Root.All() {
		for _, name := range slices.Sorted(maps.Keys(module.Blocks)) {
			block := module.Blocks[name]
			instances := t.reachOfInstance(addr.Parse(string(block.Address)))
			arguments := slices.Collect(maps.Keys(block.Arguments))
			for _, e := range t.In(diff.OfBlock(block)) {
				arguments = append(arguments, e.Argument())
			}
			slices.Sort(arguments)
			for _, argument := range slices.Compact(append([]string{""}, arguments...)) {
				found := t.reachOfArgument(block, plan.Path{plan.Attr(argument)})
				if found.join(instances); found.edits != nil {
					u := use{block, argument, found}
					t.uses, t.usesOf[block] = append(t.uses, u), append(t.usesOf[block], u)
				}
			}
		}
	}
}
