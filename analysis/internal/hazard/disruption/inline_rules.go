package disruption

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// InlineRules finds a resource's own list of rules beside a separate resource for
// an entry of that list: the list drops that entry, now or in the next apply.
var InlineRules = rule.Rule{Name: "inline-rules", Kind: report.Disruption, OnPlan: inlineRules}

func inlineRules(p *rule.Plan) (findings []*report.Finding) {
	reported := map[*plan.Change]bool{}
	for c := range p.ManagedIn(new(plan.Scratch)) {
		if finding := dropsSeparate(c); finding != nil {
			findings, reported[c.Entry] = append(findings, c.Owns(finding)), true
		}
	}
	inline := inlineLists(p)
	for c := range p.ManagedIn(new(plan.Scratch)) {
		if c.Shown.Action != report.Create {
			continue
		}
		owner, attribute := namesakeOwner(c)
		for _, list := range inline[c.Type()] {
			if listed := inlineOwner(c, list.ownerType, list.Part); listed != nil {
				owner, attribute = listed, list.Attribute
			}
		}
		if owner != nil && !reported[owner] {
			finding := describeInline(attribute, owner.Address.Text)
			finding.Message = fmt.Sprintf("%s sets %s itself, so the next apply drops this entry, and so on.", owner.Address.Text, attribute)
			findings, reported[owner] = append(findings, c.Owns(finding)), true
		}
	}
	return findings
}

// inlineList is a list that some block of the configuration writes itself.
type inlineList struct {
	ownerType string
	provider.Part
}

// inlineLists returns them by the type that manages a separate entry.
func inlineLists(p *rule.Plan) map[string][]inlineList {
	inline := map[string][]inlineList{}
	for module := range p.Root.All() {
		for _, name := range slices.Sorted(maps.Keys(module.Blocks)) {
			ownerType, _, _ := strings.Cut(name, ".")
			for _, part := range provider.PartsOf(ownerType) {
				isListed := func(list inlineList) bool { return list.Attribute == part.Attribute }
				if !part.IsWhole() && module.Blocks[name].Arguments[part.Attribute] != nil && !slices.ContainsFunc(inline[part.Type], isListed) {
					inline[part.Type] = append(inline[part.Type], inlineList{ownerType, part})
				}
			}
		}
	}
	return inline
}

func dropsSeparate(c *rule.Change) *report.Finding {
	for _, part := range provider.PartsOf(c.Type()) {
		if !c.Updates() || part.IsWhole() || !c.Touches(part.Attribute) || c.After().Get(part.Attribute).Is(plan.Unknown) {
			continue
		}
		for _, separate := range c.Holding(part.Type, part.Owner, c.Before().Get(part.OwnerID)) {
			if values := separate.Values(); separate.Entry.LeavesAlone() && lists(c.Before(), part, values) && !lists(c.After(), part, values) {
				return describeDrop(c, part.Attribute, separate)
			}
		}
	}
	for attribute := range c.EditedLists() {
		for _, separate := range c.SeparateElements(attribute) {
			if separate.IsIn(c.Before()) && !separate.IsIn(c.After()) && !c.After().Get(attribute).HasUnknown() {
				return describeDrop(c, attribute, separate.Object)
			}
		}
	}
	return nil
}

func describeDrop(c *rule.Change, attribute string, separate rule.Object) *report.Finding {
	finding := describeInline(attribute, separate.Address())
	finding.Message = fmt.Sprintf("This drops what %s manages. The next apply puts it back, and so on.", separate.Address())
	finding.Source = c.Snippet(attribute)
	return finding
}

// inlineOwner returns the object that a new separate entry is for, if its block
// writes the list without that entry.
func inlineOwner(c *rule.Change, ownerType string, part provider.Part) *plan.Change {
	writesList := func(o *plan.Change) bool {
		block := c.Plan.Block(o.Address)
		return o.Type == ownerType && block != nil && block.Arguments[part.Attribute] != nil
	}
	if !part.Serves(c.After()) {
		return nil
	}
	owner := c.Plan.NewReferent(c.Entry, part.Owner)
	if existing := c.Holding(ownerType, part.OwnerID, c.After().Get(part.Owner)); owner == nil && len(existing) == 1 {
		owner = existing[0].Entry
	}
	if owner == nil || !writesList(owner) {
		return nil
	}
	// An argument that is null leaves the list to others.
	planned := owner.After()
	if list := planned.Get(part.Attribute); !list.Is(plan.List) || lists(planned, part, c.After()) || !isSet(c.Plan, owner, part.Attribute) {
		return nil
	}
	return owner
}

// namesakeOwner is inlineOwner for a type that is named after its owner's list, as
// azurerm_key_vault_access_policy is after the access_policy of azurerm_key_vault.
func namesakeOwner(c *rule.Change) (*plan.Change, string) {
	for at, letter := range c.Type() {
		if letter != '_' || c.Plan.Objects()[c.Type()[:at]] == nil {
			continue
		}
		ownerType, attribute := c.Type()[:at], c.Type()[at+1:]
		if provider.HasPart(ownerType, attribute) {
			continue
		}
		for _, argument := range c.Arguments() {
			if !provider.CanName(argument, ownerType) {
				continue
			}
			if owner := named(c, argument, ownerType); owner != nil && owner.Type == ownerType && listsOthers(c, owner, attribute) {
				return owner, attribute
			}
		}
	}
	return nil, ""
}

// named returns the one object, existing or new, that an argument names, or nil.
func named(c *rule.Change, argument, resourceType string) *plan.Change {
	for _, identifier := range provider.Identifiers() {
		if existing := c.Holding(resourceType, identifier, c.After().Get(argument)); len(existing) == 1 {
			return existing[0].Entry
		}
	}
	return c.Plan.NewReferent(c.Entry, argument)
}

// listsOthers reports whether the owner's block writes a list of things like the new object, without it.
func listsOthers(c *rule.Change, owner *plan.Change, attribute string) bool {
	if block := c.Plan.Block(owner.Address); block == nil || block.Arguments[attribute] == nil {
		return false
	}
	elements := rule.Elements(owner.After().Get(attribute))
	isAlike := func(member plan.Value) bool { return c.After().Get(member.Key) != nil }
	return len(elements) > 0 && elements[0].Is(plan.Object) && slices.ContainsFunc(elements[0].Items, isAlike) &&
		!slices.ContainsFunc(elements, func(element *plan.Value) bool { return rule.Agreements(element, c.After()) > 0 })
}

// isSet reports whether an argument is known not to be null.
func isSet(p *rule.Plan, owner *plan.Change, attribute string) bool {
	expr := p.Block(owner.Address).Arguments[attribute]
	return owner.Actions.Create() || len(expr.Items) > 0 || p.Evaluator.At(owner.Address).Expr(expr).Value().Is(plan.List)
}

// lists reports whether an object's list has, or may have, an entry for the separate one.
func lists(object *plan.Value, part provider.Part, separate *plan.Value) bool {
	return slices.ContainsFunc(rule.Elements(object.Get(part.Attribute)), func(entry *plan.Value) bool { return part.Is(separate, entry) })
}

func describeInline(attribute, other string) *report.Finding {
	return &report.Finding{
		Severity: report.Medium, Confidence: report.Likely, Attribute: attribute, Upstream: other,
		Title:    "Inline rules drop another resource's rule",
		Evidence: []string{fmt.Sprintf("Where %s is set, it removes every entry that it does not list.", attribute)},
		Remedy:   fmt.Sprintf("Use inline %s or separate resources, not both. %[1]s = [] counts as inline.", attribute),
	}
}
