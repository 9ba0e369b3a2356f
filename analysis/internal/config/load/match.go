package load

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// matcher checks declarations against the JSON's configuration, and puts them in
// its place. It works on a draft, which is dropped if anything does not match.
type matcher struct {
	plan *plan.Plan
	// providers holds the provider blocks by their module, in order.
	providers map[addr.Block][]*plan.Provider
}

func newMatcher(draft *plan.Plan) matcher {
	m := matcher{plan: draft, providers: map[addr.Block][]*plan.Provider{}}
	for _, provider := range sorted(draft.Providers) {
		m.providers[provider.Module] = append(m.providers[provider.Module], provider)
	}
	return m
}

const anotherPlan = "; name the saved plan or the code that this JSON was made from"

// Reason is an error of [Versions.Apply] without the advice for one who named the source.
func Reason(err error) string { return strings.TrimSuffix(err.Error(), anotherPlan) }

func missing(name string) error { return errors.New("it lacks " + name + anotherPlan) }

func extra(name string, at *plan.Span) error {
	return errors.New(position(at) + ": " + name + " is not in the plan" + anotherPlan)
}

func differs(name string, at *plan.Span) error {
	return errors.New(position(at) + ": " + name + " is not what was planned" + anotherPlan)
}

func position(at *plan.Span) string { return fmt.Sprintf("%s:%d", at.File, at.Line) }

func (m *matcher) matchModule(module *plan.Module, declared *declarations) error {
	s := scope{}
	// Only some versions record ephemeral resources.
	resources := maps.Clone(declared.resources)
	maps.DeleteFunc(resources, func(name string, b *block) bool { return b.kind == "ephemeral" && module.Blocks[name] == nil })

	err := cmp.Or(
		matchEach(s, module.Qualify(""), module.Blocks, resources, m.matchResource),
		matchEach(s, module.Qualify("module."), module.Calls, declared.calls, m.matchCall),
		matchEach(s, module.Qualify("var."), module.Variables, declared.variables, m.matchVariable),
		matchEach(s, module.Qualify("output."), module.Outputs, declared.outputs, m.matchOutput),
		m.matchProviders(s, module, declared.providers),
	)
	module.Locals, module.Settings = s.arguments(&body{attributes: declared.locals}), argumentsOf(declared.settings)
	module.Removed = declared.removedProvisioners()
	return err
}

// matchEach requires the same names on both sides, and matches each pair.
func matchEach[Planned any](
	s scope, prefix string, planned map[string]*Planned, declared map[string]*block,
	match func(s scope, name string, planned *Planned, declared *block) error,
) error {
	for name := range sorted(planned) {
		if declared[name] == nil {
			return missing(prefix + name)
		}
	}
	for name, b := range sorted(declared) {
		if planned[name] == nil {
			return extra(prefix+name, b.header)
		}
		if err := match(s, prefix+name, planned[name], b); err != nil {
			return err
		}
	}
	return nil
}

func (m *matcher) matchResource(s scope, name string, planned *plan.Block, b *block) error {
	arguments, provisioners := b.resourceArguments(), b.provisioners()
	switch {
	case !sameOrder(planned.DependsOn, b.dependencies()):
		return differs(name+".depends_on", b.header)
	case planned.Module.Call == nil && !sameProvider(planned.ProviderKey, b):
		return differs(name+".provider", b.header)
	case len(provisioners) != len(planned.Provisioners):
		return differs(name+".provisioner", b.header)
	}
	for i, provisioner := range provisioners {
		if provisioner.Type != planned.Provisioners[i].Type {
			return differs(name+".provisioner", provisioner.Span)
		}
		if err := m.matchArguments(name+".provisioner", planned.Provisioners[i].Arguments, provisioner.Arguments); err != nil {
			return err
		}
	}
	planned.Span, planned.ReplaceTriggeredBy = b.header, s.attribute(b.child("lifecycle"), "replace_triggered_by")
	planned.IgnoreChanges, planned.Provisioners = s.attribute(b.child("lifecycle"), "ignore_changes"), provisioners
	planned.Connection = s.arguments(b.child("connection"))
	return cmp.Or(m.matchRepetition(s, name, &planned.Repetition, b), m.matchBody(s, name, &planned.Arguments, arguments))
}

func (m *matcher) matchCall(s scope, name string, planned *plan.Call, b *block) error {
	// OpenTofu can compute a source and a version, and older plans omit depends_on.
	source, version := b.literal("source"), b.literal("version")
	_, hasVersion := b.attributes["version"]
	switch {
	case source != nil && string(source.Text) != planned.Source:
		return differs(name+".source", b.header)
	case (version != nil || !hasVersion) && withoutSpaces(string(version.Scalar())) != withoutSpaces(planned.VersionConstraint):
		return differs(name+".version", b.header)
	case !m.isOld() && !sameOrder(planned.DependsOn, b.dependencies()):
		return differs(name+".depends_on", b.header)
	}
	planned.Span = b.header
	return cmp.Or(m.matchRepetition(s, name, &planned.Repetition, b), m.matchBody(s, name, &planned.Arguments, b.callArguments()))
}

func withoutSpaces(text string) string { return strings.ReplaceAll(text, " ", "") }

func (m *matcher) matchVariable(_ scope, name string, planned *plan.Variable, b *block) error {
	isSensitive := b.literal("sensitive").IsTrue()
	if !sameDefault(planned.Default, b) || planned.Sensitive && !isSensitive {
		return differs(name, b.header)
	}
	// Terraform 0.14 has sensitive variables, but does not record which.
	*planned = *b.variable(planned.Default)
	return nil
}

func (m *matcher) matchOutput(s scope, name string, planned *plan.Output, b *block) error {
	if planned.Sensitive != b.literal("sensitive").IsTrue() {
		return differs(name, b.header)
	}
	planned.Ephemeral = b.literal("ephemeral").IsTrue()
	return m.matchOptional(name, &planned.Value, s.attribute(b.body, "value"))
}

// matchProviders allows for the entries that required_providers makes, and for
// the blocks in modules that only stand for the caller's provider.
func (m *matcher) matchProviders(s scope, module *plan.Module, declared map[string]*block) error {
	unmatched := maps.Clone(declared)
	providers := m.providers[module.Path]
	if module.Call != nil {
		// Terraform 0.12 spells the module as the manifest does.
		providers = slices.Concat(providers, m.providers[addr.Block(manifestKey(module))])
	}
	for _, planned := range providers {
		name := providerName(planned.Name, planned.Alias)
		arguments := &body{}
		if b := unmatched[name]; b != nil {
			arguments = b.without("alias", "version", "for_each")
		}
		delete(unmatched, name)
		if err := m.matchBody(s, module.Qualify("provider."+name), &planned.Arguments, arguments); err != nil {
			return err
		}
	}
	for name, b := range sorted(unmatched) {
		if module.Call == nil {
			return extra("provider."+name, b.header)
		}
	}
	return nil
}

func (m *matcher) matchRepetition(s scope, name string, planned *plan.Repetition, b *block) error {
	planned.Enabled = s.attribute(b.child("lifecycle"), "enabled")
	return cmp.Or(
		m.matchOptional(name+".count", &planned.Count, s.attribute(b.body, "count")),
		m.matchOptional(name+".for_each", &planned.ForEach, s.attribute(b.body, "for_each")),
	)
}

// matchOptional matches an expression that the JSON omits where it has neither
// a constant nor a reference.
func (m *matcher) matchOptional(name string, planned **plan.Expr, written *plan.Expr) error {
	switch {
	case written == nil && *planned == nil:
		return nil
	case written == nil:
		return missing(name)
	}
	recorded := cmp.Or(*planned, &plan.Expr{})
	*planned = written
	return m.matchExpr(name, recorded, written)
}

func (m *matcher) matchBody(s scope, name string, planned *map[string]*plan.Expr, b *body) error {
	recorded := *planned
	*planned = s.arguments(b)
	return m.matchArguments(name, recorded, *planned)
}

// isOld reports whether the plan is from before Terraform 1.1, and so records less.
func (m *matcher) isOld() bool { return strings.HasPrefix(m.plan.FormatVersion, "0.") }
