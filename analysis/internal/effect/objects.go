package effect

import (
	"fmt"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// object is an instance that an expression may refer to. It has an entry, or else is a
// data source that was read while planning.
type object struct {
	address *addr.Instance
	entry   *plan.Change
	stored  *plan.Stored
}

// isRead reports whether the object is read during the apply, for more than a check.
func (o object) isRead() bool {
	return o.entry != nil && o.entry.Does(tfjson.ActionRead) && o.entry.Reason != tfjson.ActionReasonReadBecauseCheckNested
}

// objectsOf returns a block's instances in the order of their addresses.
func (d *Describer) objectsOf(block *plan.Block) []object {
	if d.shared.objects != nil {
		return d.shared.objects[block]
	}
	all, planned := map[*plan.Block][]object{}, make(map[string]bool, len(d.plan.Resources))
	add := func(o object) {
		own := d.plan.Block(*o.address)
		all[own] = append(all[own], o)
	}
	for _, entry := range d.plan.Resources {
		if entry.Deposed == "" {
			add(object{address: &entry.Address, entry: entry})
			planned[entry.Address.Text] = true
		}
	}
	for _, stored := range d.plan.State {
		if stored.Address.IsData() && !planned[stored.Address.Text] {
			add(object{address: &stored.Address, stored: stored})
		}
	}
	for _, objects := range all {
		slices.SortStableFunc(objects, func(a, b object) int { return addr.Compare(a.address.Text, b.address.Text) })
	}
	d.shared.objects = all
	return all[block]
}

type targetKey struct {
	name   string
	within addr.Module
}

// namedTarget has a name that is equal among targets which mean the same.
type namedTarget struct {
	refgraph.Target
	name string
}

func named(t refgraph.Target) namedTarget {
	return namedTarget{t, fmt.Sprint(t.Block.Address, t.Key, t.ModuleKeys, t.Attribute, t.Shared)}
}

// target describes the instances that a reference may mean within a module's instance.
func (d *Describer) target(t namedTarget, within addr.Module) *Fact {
	return once(d.shared.targets, targetKey{t.name, within}, &d.shared.nothing, func() *Fact {
		fact := &Fact{Kind: Input, Name: string(t.Block.Address), Place: t.Attribute}
		for _, o := range refgraph.Inside(d.objectsOf(t.Block), within, func(o object) addr.Instance { return *o.address }) {
			switch {
			case !t.Admits(*o.address):
			case o.isRead():
				fact.Basis = append(fact.Basis, d.read(o.entry))
			case len(t.Attribute) > 0 || o.stored != nil:
				// All of a resource would take in what moves by itself.
				if value := d.valueAt(o, t.Attribute); !value.Is(plan.Unknown) && !value.Is(plan.Null) {
					fact.Basis = append(fact.Basis, &Fact{Kind: Input, Name: o.address.Text, Place: t.Attribute, New: value})
				}
			}
		}
		return fact
	})
}

func (d *Describer) valueAt(o object, path plan.Path) *plan.Value {
	switch {
	case o.entry == nil:
		return o.stored.Values().At(path)
	case !d.secrets.AddsMarks(o.entry):
		return o.entry.AfterAt(path)
	}
	_, after := d.secrets.Values(o.entry)
	return after.At(path)
}

// read describes a read during the apply. An edit to one shows in the changes that use it
// only as "(known after apply)".
func (d *Describer) read(entry *plan.Change) *Fact {
	return once(d.shared.reads, entry, &Fact{Kind: Read}, func() *Fact {
		_, after := d.secrets.Values(entry)
		return &Fact{Kind: Read, Name: entry.Address.Text, Basis: append(d.shown(new(Scratch), entry, nil, after), d.unshown(entry, nil, after)...)}
	})
}

// bareRead describes a read without what its expressions draw on. That may be all that its
// module hides, of which the read is a part.
func (d *Describer) bareRead(entry *plan.Change) *Fact {
	_, after := d.secrets.Values(entry)
	return &Fact{
		Kind: Read, Name: entry.Address.Text, New: new(d.spell(d.argumentsOf(entry))),
		Basis: d.shown(new(Scratch), entry, nil, after), IsSecret: after.HasSensitive(),
	}
}
