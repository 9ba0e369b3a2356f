package whatif

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/plan"
)

// Idleness says why an edit brings about no change.
type Idleness uint8

// The reasons for which an edit does nothing, from the one that says least of its being idle.
const (
	// NotKnown leaves open whether it does.
	NotKnown Idleness = iota
	InStateAlready
	Ignored
	SameResult
	NoInstances
	Unused
	NotLoaded
	GivenOutside
	Overridden
	SetsNoValue
)

// WhyIdle tells why an edit that no change was traced to does nothing.
func (t *Trials) WhyIdle(e *diff.CodeEdit) Idleness {
	_, isOutside := slices.BinarySearch(t.Outside, e.In.Name)
	kind, argument := e.In.Kind, e.Argument()
	isDeclaration := !e.IsDefinition && (kind == "variable" || kind == "output")
	switch {
	case t.Plan.Printed != nil, t.Plan.Errored, t.Plan.Incomplete:
		// Such a plan leaves out objects, and a text its variables too.
		return NotKnown
	case !t.IsLoaded(e):
		return NotLoaded
	case kind == "variable" && e.In.Dir == "." && isOutside && (e.IsDefinition || argument == "default"):
		return GivenOutside
	case isDeclaration && argument == "default" && t.IsAlwaysGiven(e.In):
		return Overridden
	case isDeclaration && slices.Contains([]string{"description", "validation", "precondition"}, argument), kind == "check":
		return SetsNoValue
	case kind == "moved" || kind == "import" || kind == "removed":
		return NoInstances
	case !slices.Contains([]string{"resource", "data", "module", "variable", "local", "output", diff.DataFile}, kind) && !e.SetsDefaultTags(),
		e.SwapsModule(), kind == diff.DataFile && !t.WasRead(e.File), t.reachesUncomputed(e):
		return NotKnown
	case (kind == "resource" || kind == "data" || kind == "module") && slices.Contains([]string{"lifecycle", "depends_on", "provisioner", "connection", "provider", "providers"}, argument):
		return t.fateOfRule(e)
	}
	return t.fateOf(e)
}

// reachesUncomputed reports whether an edit gets into a provider's settings, into a module
// whose old or new code is missing, or into a file that a provider opens for a change.
func (t *Trials) reachesUncomputed(e *diff.CodeEdit) bool {
	if t.uncomputed == nil {
		t.uncomputed = &reach{}
		for module := range t.Plan.Root.All() {
			for _, settings := range module.Settings {
				for name, expr := range settings {
					if name != "default_tags" && name != "default_labels" {
						t.follow(t.uncomputed, expr, nil)
					}
				}
			}
			if call := module.Call; call != nil && (t.unreadCall(module) == call || t.Swap(addr.Instance{Module: addr.Module(module.Path)}) != nil) {
				t.addCall(t.uncomputed, call)
			}
		}
	}
	return t.uncomputed.has(e)
}

// fateOfRule judges an edit of how Terraform goes about a change, which matters only where there is one.
func (t *Trials) fateOfRule(e *diff.CodeEdit) Idleness {
	for _, entry := range t.Plan.Resources {
		isInside := slices.ContainsFunc(declarationsAlong(t.Plan.Root, entry.Address), func(d declaration) bool { return d.in == e.In })
		if isInside && (entry.Matters() || e.Argument() == "provider" || e.Argument() == "providers") {
			return NotKnown
		}
	}
	return SetsNoValue
}

// instancesTried is how many objects are computed for an idle edit.
const instancesTried = 2000

// fateOf follows an edit to the arguments that draw on it.
func (t *Trials) fateOf(e *diff.CodeEdit) Idleness {
	fate, tried, atom := Unused, 0, t.atoms[e]
	if e.SetsDefaultTags() || t.reachesDefaults(e) {
		return NotKnown
	}
	if e.IsWhole() && (e.In.Kind == "resource" || e.In.Kind == "module") {
		fate = NoInstances
	}
	for _, u := range t.uses {
		if !u.reach.has(e) {
			continue
		}
		fate = min(fate, NoInstances)
		for _, address := range t.instances[u.block] {
			if tried++; tried > instancesTried {
				return NotKnown
			}
			fate = min(fate, t.fateAt(atom, address, u))
		}
	}
	return fate
}

func (t *Trials) reachesDefaults(e *diff.CodeEdit) bool {
	in := &reach{}
	for _, arguments := range t.New.Providers {
		t.follow(in, arguments["default_tags"], nil)
		t.follow(in, arguments["default_labels"], nil)
	}
	return in.has(e)
}

// fateAt compares an argument of one instance in the new code, with an atom and without.
func (t *Trials) fateAt(atom *Atom, address addr.Instance, u use) Idleness {
	value := t.argumentProbe(address, plan.Path{plan.Attr(u.argument)})
	found := compare(value(t.planned), value.in(t.trialWithout(atom)))
	if found == unknown {
		found = compare(value(t.old), value.in(t.trialAlone(atom)))
	}
	ignored := u.block.IgnoreChanges
	switch entry := t.entries[address.Text]; {
	case found == same:
		return SameResult
	case found == unknown || entry == nil || entry.Does("create"):
		return NotKnown
	case ignored != nil && ignored.Span != nil && (ignored.Span.Text == "all" || ignored.Span.Text.Contains(plan.Text(u.argument))):
		return Ignored
	case slices.ContainsFunc(t.editedPaths(entry), func(path plan.Path) bool { return path.Attribute() == u.argument }):
		return NotKnown
	}
	return InStateAlready
}
