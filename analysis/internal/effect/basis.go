package effect

import (
	"cmp"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// shared holds what is worked out once for all the changes that need it.
type shared struct {
	traces         map[*plan.Expr]*trace
	code           map[refgraph.Part]*Fact
	targets        map[targetKey]*Fact
	reads          map[*plan.Change]*Fact
	files          map[string]*Fact
	unseen, strays map[*plan.Module]*Fact
	providers      map[providerUse][]*Fact
	// nothing is where a cycle among targets ends.
	nothing Fact
	// objects and named are filled when they are first needed.
	objects map[*plan.Block][]object
	named   map[*refgraph.Node]bool
}

func newShared() shared {
	return shared{
		traces: map[*plan.Expr]*trace{}, code: map[refgraph.Part]*Fact{}, targets: map[targetKey]*Fact{}, reads: map[*plan.Change]*Fact{},
		files: map[string]*Fact{}, unseen: map[*plan.Module]*Fact{}, strays: map[*plan.Module]*Fact{}, providers: map[providerUse][]*Fact{},
	}
}

// once remembers what compute returns. A cycle, which no Terraform writes, ends at meanwhile.
func once[Key comparable, Value any](known map[Key]Value, key Key, meanwhile Value, compute func() Value) Value {
	value, isKnown := known[key]
	if !isKnown {
		known[key] = meanwhile
		value = compute()
		known[key] = value
	}
	return value
}

// trace is what an expression draws on, whichever instance it is computed for.
type trace struct {
	spelled plan.Value
	code    []*Fact
	targets []namedTarget
	reached []*plan.Block
	// files holds the calls that read a file, and unseen the modules whose locals are missing.
	files    []*refgraph.Node
	unseen   []*plan.Module
	isSecret bool
}

// expression describes an expression of the instance at an address.
func (d *Describer) expression(kind Kind, name string, place plan.Path, at addr.Instance, expr *plan.Expr) *Fact {
	t := d.trace(expr)
	basis := slices.Clip(t.code)
	for _, target := range t.targets {
		if fact := d.target(target, target.Within(at)); len(fact.Basis) > 0 {
			basis = append(basis, fact)
		}
	}
	for _, module := range t.unseen {
		basis = append(basis, d.unseen(module))
	}
	basis = append(basis, d.filesRead(at, expr, t.files)...)
	return &Fact{Kind: kind, Name: name, Place: place, New: &t.spelled, Basis: basis, IsSecret: t.isSecret}
}

func (d *Describer) trace(expr *plan.Expr) *trace {
	return once(d.shared.traces, expr, nil, func() *trace {
		t, start := &trace{spelled: d.spell(expr)}, d.graph.Of(expr)
		if start == nil {
			return t
		}
		d.follow(t, start, refgraph.Part{Node: start})
		for _, target := range d.graph.Follow(start.Module, nil, expr).Targets {
			t.targets = append(t.targets, named(target))
		}
		slices.SortFunc(t.targets, func(a, b namedTarget) int { return cmp.Compare(a.name, b.name) })
		return t
	})
}

// follow adds all that the parts draw on, but for the code of own. It stops at resources.
func (d *Describer) follow(t *trace, own *refgraph.Node, parts ...refgraph.Part) {
	for part := range refgraph.NewWalk(refgraph.Influence).From(parts...) {
		n := part.Node
		t.isSecret = t.isSecret || isSecret(n)
		switch {
		case n == own:
		case n.Kind == refgraph.Resource:
			t.reached = append(t.reached, n.Block)
		case n.Kind == refgraph.File:
			t.files = append(t.files, n)
		case n.Kind == refgraph.Local && n.Expr == nil, n.Kind == refgraph.Function && n.Name == "" && d.hasCodeOf(n.Module):
			// The second is an ephemeral resource, whose arguments the graph lacks.
			t.unseen = append(t.unseen, n.Module)
		default:
			if fact := once(d.shared.code, part, nil, func() *Fact { return d.declaration(part) }); fact != nil {
				t.code = append(t.code, fact)
			}
		}
	}
	// The walk's order depends on that of the references.
	order := func(a, b *Fact) int {
		return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind), slices.CompareFunc(a.Place, b.Place, compareSteps))
	}
	slices.SortFunc(t.code, order)
	t.code = slices.CompactFunc(t.code, func(a, b *Fact) bool { return order(a, b) == 0 })
	slices.SortFunc(t.unseen, func(a, b *plan.Module) int { return cmp.Compare(a.Path, b.Path) })
	t.unseen = slices.Compact(t.unseen)
}

func compareSteps(a, b plan.Step) int { return cmp.Compare(a.Key, b.Key) }

func isSecret(n *refgraph.Node) bool {
	return n.Kind == refgraph.Variable && n.Module.IsSensitive(n.Name) ||
		n.Kind == refgraph.Output && n.Module.Outputs[n.Name].Sensitive ||
		n.Kind == refgraph.Function && n.Name == "sensitive"
}

// declaration describes a part of something that has a name, and returns nil for all else.
func (d *Describer) declaration(part refgraph.Part) *Fact {
	var name string
	n := part.Node
	switch {
	case n.Kind == refgraph.Variable:
		return d.variable(part)
	case n.Expr == nil:
		return nil
	case n.Kind == refgraph.Local:
		name = "local."
	case n.Kind == refgraph.Output:
		name = "output."
	case n.Kind == refgraph.Argument && n.Call != nil:
		name = "module." + n.Call.Name + "."
	case n.Kind == refgraph.Argument && n.Block != nil:
		name = n.Block.Resource + "."
	default:
		return nil
	}
	expr, place := partOf(n.Expr, part.Path.Known())
	return &Fact{Kind: Code, Name: n.Module.Qualify(name + n.Name), Place: place, New: new(d.spell(expr)), IsSecret: NamesCredential(n.Name)}
}

// variable describes a variable's value, unless its module's call sets it. Its type and
// its default are code, since they may fill in what a value leaves out.
func (d *Describer) variable(part refgraph.Part) *Fact {
	n := part.Node
	fact := &Fact{Kind: Input, Name: n.Module.Qualify("var." + n.Name), IsSecret: NamesCredential(n.Name) || isSecret(n)}
	if n.Value != nil {
		fact.Place = part.Path.Known()
		fact.New = d.secrets.Marked(n.Value).At(fact.Place)
	}
	if declared := n.Module.Variables[n.Name]; declared != nil {
		if declared.Type != nil && declared.Type.Span != nil && declared.Type.Span.Text.Contains("optional") {
			fact.Basis = append(fact.Basis, &Fact{Kind: Code, Name: "type", New: new(d.spell(declared.Type))})
		}
		if declared.RefusesNull && declared.Default != nil {
			fact.Basis = append(fact.Basis, &Fact{Kind: Code, Name: "default", New: d.secrets.Marked(declared.Default)})
		}
	}
	if fact.New == nil && fact.Basis == nil {
		return nil
	}
	return fact
}

func (d *Describer) hasCodeOf(module *plan.Module) bool {
	return d.plan.Source != nil && !slices.ContainsFunc(d.plan.Source.Unread, func(unread string) bool {
		return strings.HasPrefix(string(module.Path)+".", unread+".")
	})
}
