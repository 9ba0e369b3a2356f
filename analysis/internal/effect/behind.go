package effect

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/runs"
)

// behind describes the expressions whose values the plan does not show.
func (d *Describer) behind(entry *plan.Change, after *plan.Value) []*Fact {
	module := d.plan.Module(entry.Address.Module)
	if module == nil || after.Is(plan.Null) {
		return nil
	}
	arguments := d.argumentsOf(entry)
	if arguments == nil {
		if !after.HasUnknown() {
			return nil
		}
		return []*Fact{{Kind: Behind, Basis: []*Fact{d.unseen(module)}}}
	}
	s := unknownSearch{Describer: d, at: entry.Address}
	s.block(nil, after, arguments)
	switch {
	case d.hasCodeOf(module):
	case s.lacksBlocks:
		s.facts = append(s.facts, &Fact{Kind: Behind, Basis: []*Fact{d.unseen(module)}})
	case after.HasUnknown() && !entry.Address.IsData():
		if strays := d.strayReads(module); len(strays.Basis) > 0 {
			s.facts = append(s.facts, &Fact{Kind: Behind, Basis: []*Fact{strays}})
		}
	}
	return s.facts
}

// unknownSearch finds the expressions that set the unknown values of one object.
type unknownSearch struct {
	*Describer
	at    addr.Instance
	facts []*Fact
	// lacksBlocks is set where an unknown value stands in a block that is not written.
	lacksBlocks bool
}

func (s *unknownSearch) block(path plan.Path, planned *plan.Value, block *plan.Expr) {
	for member := range planned.All() {
		s.lacksBlocks = s.lacksBlocks || hasUnwrittenBlocks(member, block.Fields[member.Key])
	}
	valueOf := func(name string) *plan.Value { return planned.At(plan.Path{plan.Attr(name)}) }
	var unshown []string
	for name, expr := range block.Fields {
		if expr != nil && (valueOf(name).HasUnknown() || isWriteOnly(name, expr)) {
			unshown = append(unshown, name)
		}
	}
	slices.Sort(unshown)
	for _, name := range unshown {
		expr, place, value := block.Fields[name], append(slices.Clip(path), plan.Attr(name)), valueOf(name)
		switch {
		case len(expr.Items) == 1 && isBlocks(expr) && expr.Items[0].DynamicForEach == nil && value.Is(plan.List) && value.Len() == 1:
			s.block(append(place, plan.Index(0)), &value.Items[0], expr.Items[0])
		default:
			// Several blocks stay together, since only their code ties a reference to the values beside it.
			fact := s.expression(Behind, "", place, s.at, expr)
			fact.IsSecret = fact.IsSecret || value.HasSensitive() || isWriteOnly(name, expr)
			s.facts = append(s.facts, fact)
		}
	}
}

// isWriteOnly reports whether an argument, or one in its blocks, has a value that no plan holds.
func isWriteOnly(name string, expr *plan.Expr) bool {
	if expr == nil || !isBlocks(expr) {
		return strings.HasSuffix(name, "_wo")
	}
	for name, field := range expr.Fields {
		if isWriteOnly(name, field) {
			return true
		}
	}
	return slices.ContainsFunc(expr.Items, func(item *plan.Expr) bool { return isWriteOnly("", item) })
}

// hasUnwrittenBlocks reports whether a list with an unknown in it is longer, at any
// depth, than the blocks that are written for it. The JSON lacks dynamic blocks.
func hasUnwrittenBlocks(planned *plan.Value, written *plan.Expr) bool {
	switch {
	case !planned.Is(plan.List) || !planned.HasUnknown() || written != nil && written.Items == nil:
		return false
	case written == nil || planned.Len() > len(written.Items):
		return true
	}
	for i := range planned.Items {
		for member := range planned.Items[i].All() {
			if hasUnwrittenBlocks(member, written.Items[i].Fields[member.Key]) {
				return true
			}
		}
	}
	return false
}

// provider describes the block of an entry's provider. The plan does not say which one
// destroys an object that has left the code, so each block of that provider counts.
func (d *Describer) provider(entry *plan.Change) []*Fact {
	use := providerUse{entry.Provider, d.plan.ProviderKey(d.plan.Block(entry.Address))}
	return once(d.shared.providers, use, nil, func() (facts []*Fact) {
		for _, key := range slices.Sorted(maps.Keys(d.plan.Providers)) {
			p := d.plan.Providers[key]
			if key == use.key || use.key == "" && strings.HasSuffix("/"+use.name, "/"+p.Name) {
				facts = d.appendSettings(facts, key, nil, addr.Instance{Module: addr.Module(p.Module)}, p.Arguments)
			}
		}
		return facts
	})
}

type providerUse struct{ name, key string }

// appendSettings leaves out what says who applies, since each run may have its own
// credentials, and the default tags, which show in the changes.
func (d *Describer) appendSettings(facts []*Fact, key string, path plan.Path, at addr.Instance, arguments map[string]*plan.Expr) []*Fact {
	for _, name := range slices.Sorted(maps.Keys(arguments)) {
		switch expr, place := arguments[name], append(slices.Clip(path), plan.Attr(name)); {
		case expr == nil || saysWhoApplies(name) || name == "default_tags" || name == "default_labels":
		case isBlocks(expr):
			facts = d.appendSettings(facts, key, place, at, expr.Fields)
			for i, item := range expr.Items {
				facts = d.appendSettings(facts, key, append(slices.Clip(place), plan.Index(i)), at, item.Fields)
			}
		default:
			facts = append(facts, d.expression(Provider, key, place, at, expr))
		}
	}
	return facts
}

// running describes what the apply runs for an entry.
func (d *Describer) running(entry *plan.Change, before *plan.Value) (facts []*Fact) {
	for i, run := range d.runs.Of(entry) {
		name := strconv.Itoa(i+1) + " " + run.Type
		how := []string{string(run.Kind), run.When, run.OnFailure}
		if by := run.Invocation; by != nil {
			how = append(how, by.Address.Text, by.InvokedBy, by.CalledBy, strconv.Itoa(run.Position))
		}
		fact := &Fact{Kind: Run, Name: name, New: text(strings.Join(slices.DeleteFunc(how, func(word string) bool { return word == "" }), " "))}
		for _, file := range run.Files {
			// A file that git ignores is no part of the code, and the reviewer may lack it.
			if !file.IsUnread {
				fact.Basis = append(fact.Basis, fileFact(string(file.Name), string(file.Content)))
			}
		}
		facts = append(facts, fact)
		facts = d.appendArguments(facts, name, nil, entry, before, run.Arguments)
		facts = d.appendArguments(facts, name, plan.Path{plan.Attr("connection")}, entry, before, run.Connection)
	}
	return facts
}

func (d *Describer) appendArguments(facts []*Fact, run string, path plan.Path, entry *plan.Change, before *plan.Value, arguments []runs.Argument) []*Fact {
	for _, argument := range arguments {
		if argument.Expr == nil {
			continue
		}
		fact := d.expression(Run, run, append(slices.Clip(path), plan.Attr(argument.Name)), entry.Address, argument.Expr)
		for _, ref := range sortedRefs(argument.Expr) {
			if name, isOwn := strings.CutPrefix(ref, "self."); isOwn {
				name, _ = addr.CutName(name)
				fact.Basis = append(slices.Clip(fact.Basis), &Fact{Kind: Input, Name: "self", Place: plan.Path{plan.Attr(name)}, New: before.Get(name)})
			}
		}
		facts = append(facts, fact)
	}
	return facts
}
