package whatif

import (
	"cmp"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
)

// mostCandidates is how many atoms are each tried on one value.
const mostCandidates = 64

// candidates lists the atoms in reach. Of many, it drops those that stand at the keys of other instances.
func (t *Trials) candidates(address addr.Instance, in *reach) (atoms []*Atom) {
	atoms = slices.Concat(in.upstream, t.atomsIn(in).effective)
	slices.SortFunc(atoms, func(a, b *Atom) int { return cmp.Compare(a.Edits[0].Number, b.Edits[0].Number) })
	if atoms = slices.Compact(atoms); len(atoms) > mostCandidates {
		atoms = slices.DeleteFunc(atoms, func(atom *Atom) bool { return t.isForOthers(atom, address) })
	}
	return atoms
}

// reachedAtoms holds the atoms of some edits, and of those edits that can do anything by themselves.
type reachedAtoms struct{ all, effective []*Atom }

// atomsIn remembers its answers, since the instances of a block share one list of edits.
func (t *Trials) atomsIn(in *reach) reachedAtoms {
	if len(in.edits) == 0 {
		return reachedAtoms{}
	}
	found, isKnown := t.reached[&in.edits[0]]
	if isKnown {
		return found
	}
	for _, e := range in.edits {
		found.all = append(found.all, t.atoms[e])
		isRemark := e.In.Kind == "variable" && !e.IsDefinition && !slices.Contains([]string{"default", "type", "nullable", "sensitive"}, e.Argument())
		if !t.OnlyDeclares(e) && !isRemark && t.IsLoaded(e) {
			found.effective = append(found.effective, t.atoms[e])
		}
	}
	found = reachedAtoms{slices.Compact(found.all), slices.Compact(found.effective)}
	t.reached[&in.edits[0]] = found
	return found
}

// isForOthers reports whether an atom stands at the keys of instances, and at none of this one's.
func (t *Trials) isForOthers(atom *Atom, address addr.Instance) (isForOthers bool) {
	for _, e := range atom.Edits {
		keys := e.Keys()
		if e.IsElement || e.Form == diff.Renamed {
			keys = append(slices.Clip(keys), strings.Trim(string(e.Old), `"`), strings.Trim(string(e.New), `"`))
		}
		if slices.ContainsFunc(address.Keys(0), func(key addr.Key) bool { return key.Name() != "" && slices.Contains(keys, key.Name()) }) {
			return false
		}
		isForOthers = isForOthers || slices.ContainsFunc(keys, func(key string) bool { return t.instanceKeys[key] })
	}
	return isForOthers
}
