package whatif

import (
	"cmp"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// objects indexes the plan's resources and data sources.
type objects struct {
	// entries holds each under its address, and under the one that it is moved from.
	entries map[string]*plan.Change
	// lookups holds the data sources that were read while planning.
	lookups map[string]*plan.Stored
	// instances holds the addresses of each block, in order.
	instances    map[*plan.Block][]addr.Instance
	instanceKeys map[string]bool
	edited       map[*plan.Change][]plan.Path
}

func indexObjects(d *diff.Diff) objects {
	o := objects{map[string]*plan.Change{}, map[string]*plan.Stored{}, map[*plan.Block][]addr.Instance{}, map[string]bool{}, map[*plan.Change][]plan.Path{}}
	add := func(address addr.Instance) {
		block := d.New.Block(address)
		o.instances[block] = append(o.instances[block], address)
		for _, key := range address.Keys(0) {
			o.instanceKeys[key.Name()] = key.Name() != ""
		}
	}
	for _, entry := range d.Plan.Resources {
		if entry.Deposed == "" {
			add(entry.Address)
			o.entries[entry.Address.Text] = entry
			o.entries[entry.PreviousAddress] = cmp.Or(o.entries[entry.PreviousAddress], entry)
		}
	}
	for _, stored := range d.Plan.State {
		if stored.Address.IsData() && o.entries[stored.Address.Text] == nil {
			add(stored.Address)
			o.lookups[stored.Address.Text] = stored
		}
	}
	for _, addresses := range o.instances {
		slices.SortFunc(addresses, func(a, b addr.Instance) int { return addr.Compare(a.Text, b.Text) })
	}
	return o
}

func leaves(entry *plan.Change) bool {
	return !entry.Replaces() && (entry.Does(tfjson.ActionDelete) || entry.Does(tfjson.ActionForget))
}

// isNew reports whether the plan has no earlier values of an object.
func isNew(entry *plan.Change) bool { return entry.Actions.Create() || entry.Actions.Read() }

// plannedObject returns an object as the plan leaves it. One that it deletes has its old values.
func (t *Trials) plannedObject(at addr.Instance) *plan.Value {
	switch entry := t.entries[at.Text]; {
	case t.lookups[at.Text] != nil:
		return t.lookups[at.Text].Values()
	case entry == nil, entry.IsPrinted && !isNew(entry): // A text shows only a new object whole.
		return nil
	case leaves(entry):
		return entry.Before()
	default:
		return entry.After()
	}
}

// objectWith returns an object as Terraform would plan it for one atom alone, or for none.
func (t *Trials) objectWith(atom *Atom, at addr.Instance) *plan.Value {
	entry, planned := t.entries[at.Text], t.plannedObject(at)
	switch {
	case entry == nil && planned != nil && atom != nil && t.Arguments(at).Has(atom):
		// What a lookup gives for other arguments is not known.
		return &plan.Value{Kind: plan.Unknown}
	case entry == nil || planned == nil || leaves(entry) || entry.LeavesAlone():
		return planned
	case isNew(entry) && atom != nil && t.anyChange(at).Has(atom):
		return planned
	case isNew(entry):
		return cmp.Or(t.Plan.Source.EarlierReads[at.Text], settled(planned))
	case atom == nil || !t.anyChange(at).Has(atom):
		return entry.Before()
	}
	return t.partlyChanged(atom, entry)
}

// settled gives each unknown value a stand-in, so that it shows when an atom makes it unknown.
func settled(v *plan.Value) *plan.Value {
	if v.Kind == plan.Unknown && v.Becomes == plan.Null {
		v.Kind, v.Text = plan.String, "as before"
	}
	for i := range v.Items {
		settled(&v.Items[i])
	}
	return v
}

// partlyChanged returns an updated or replaced object with only what one atom does to it.
func (t *Trials) partlyChanged(atom *Atom, entry *plan.Change) *plan.Value {
	before, after := entry.Before(), entry.After()
	isReplaced := entry.Replaces() && t.Action(entry).Has(atom)
	var own []*plan.Value
	for _, path := range t.editedPaths(entry) {
		if t.Value(entry, path).Has(atom) {
			own = append(own, before.Get(path.Attribute()))
			isReplaced = isReplaced || slices.ContainsFunc(entry.ReplacePaths, path.Overlaps)
		} else if len(t.Value(entry, path).Atoms()) > 0 {
			restore(after, before, path)
		}
	}
	for attribute := range before.All() {
		// An update keeps the id, but not a copy of what it edits, such as terraform_data's output.
		isCopy := slices.ContainsFunc(own, attribute.Equal)
		if entry.Replaces() && !isReplaced && !isCopy && after.Get(attribute.Key).Is(plan.Unknown) {
			restore(after, before, plan.Path{plan.Attr(attribute.Key)})
		}
	}
	return after
}

// restore gives an object its old value at a path of keys.
func restore(object, old *plan.Value, path plan.Path) {
	parent, key := object.At(path[:len(path)-1]), path[len(path)-1].Key
	if !parent.Is(plan.Object) {
		return
	}
	parent.Items = slices.DeleteFunc(slices.Clone(parent.Items), func(member plan.Value) bool { return member.Key == key })
	if value := old.At(path); value != nil {
		at, _ := slices.BinarySearchFunc(parent.Items, key, func(member plan.Value, key string) int { return cmp.Compare(member.Key, key) })
		parent.Items = slices.Insert(parent.Items, at, *value)
	}
}

// editedPaths lists where an object's values differ, down to the keys of its maps.
func (t *Trials) editedPaths(entry *plan.Change) []plan.Path {
	if paths, isListed := t.edited[entry]; isListed {
		return paths
	}
	var paths []plan.Path
	var walk func(at plan.Path, before, after *plan.Value)
	walk = func(at plan.Path, before, after *plan.Value) {
		for old, planned := range plan.Members(before, after) {
			switch path := append(slices.Clip(at), plan.Attr(cmp.Or(old, planned).Key)); {
			case old.Is(plan.Object) && planned.Is(plan.Object):
				walk(path, old, planned)
			case !old.Equal(planned):
				paths = append(paths, path)
			}
		}
	}
	walk(nil, entry.Before(), entry.After())
	t.edited[entry] = paths
	return paths
}

type upstreamKey struct {
	block  *plan.Block
	within addr.Module
}

// addUpstream adds the atoms that change any object which the targets can mean to an instance.
func (t *Trials) addUpstream(to *reach, address addr.Instance, targets []refgraph.Target) {
	for _, target := range targets {
		key := upstreamKey{target.Block, target.Within(address)}
		if _, isKnown := t.upstream[key]; !isKnown {
			t.upstream[key] = nil
			var atoms []*Atom
			for _, other := range t.instancesOf(key) {
				atoms = joined(atoms, t.anyChange(other).Atoms())
			}
			t.upstream[key] = atoms[:min(len(atoms), mostApart)]
		}
		to.upstream = append(to.upstream, t.upstream[key]...)
	}
}

func (t *Trials) instancesOf(key upstreamKey) []addr.Instance {
	return refgraph.Inside(t.instances[key.block], key.within, func(address addr.Instance) addr.Instance { return address })
}
