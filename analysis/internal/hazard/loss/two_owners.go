package loss

import (
	"fmt"
	"slices"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// TwoOwners finds two resources that stand for one object, so that writing or
// destroying the one undoes the other.
var TwoOwners = rule.Rule{Name: "two-owners", Kind: report.DataLoss, OnPlan: twoOwners}

// claim is a type with a place in which only one of its objects can be.
type claim struct{ resourceType, place string }

func twoOwners(p *rule.Plan) (findings []*report.Finding) {
	owners, indexed := map[claim][]rule.Object{}, map[string]bool{}
	for c := range p.ManagedIn(new(plan.Scratch)) {
		naming, ok := provider.OverwritingNaming(c.Type())
		if !ok || c.Updates() || c.Shown.Deposed != "" || len(p.Objects()[c.Type()]) < 2 {
			continue
		}
		if !indexed[c.Type()] {
			indexed[c.Type()] = true
			for _, object := range p.Objects()[c.Type()] {
				if object.Stays() {
					_, planned, giveBack := p.Borrow(object.Entry)
					key := claimOf(p, object.Entry, planned, naming)
					giveBack()
					owners[key] = append(owners[key], object)
				}
			}
		}
		if finding := againstOtherOwner(c, naming, owners); finding != nil {
			findings = append(findings, c.Owns(finding))
		}
	}
	return findings
}

// claimOf has no place where that is not known.
func claimOf(p *rule.Plan, entry *plan.Change, values *plan.Value, naming provider.Naming) claim {
	block := p.Block(entry.Address)
	var place string
	for _, path := range append(naming.Scopes(), naming.Name) {
		value := values.Lookup(path)
		text := string(value.Scalar())
		if value.Is(plan.Unknown) && (path == naming.Name || block == nil || block.Arguments[rule.Attribute(path)] != nil) {
			referent := p.NewReferent(entry, path)
			if referent == nil || !provider.CanName(path, referent.Type) {
				return claim{}
			}
			text = referent.Address.Text
		}
		if text == "" && path == naming.Name {
			return claim{}
		}
		place += text + "\x00"
	}
	return claim{entry.Type, place}
}

// mostRivals bounds the search where a plan has one name thousands of times.
const mostRivals = 8

func againstOtherOwner(c *rule.Change, naming provider.Naming, owners map[claim][]rule.Object) *report.Finding {
	values := c.After()
	if !c.Creates() {
		values = c.Before()
	}
	key := claimOf(c.Plan, c.Entry, values, naming)
	if key == (claim{}) || !c.Creates() && !c.Deletes() {
		return nil
	}
	for _, other := range owners[key][:min(len(owners[key]), mostRivals)] {
		if other.Entry == c.Entry || !sameProvider(c, other) {
			continue
		}
		finding := &report.Finding{
			Severity: report.High, Confidence: report.Likely, Attribute: naming.Name, Upstream: other.Address(),
			Title:    "Two resources manage the same object",
			Evidence: []string{fmt.Sprintf("Both have the %s %s, and only one such object can exist.", naming.Name, c.Plan.Show(values.Lookup(naming.Name)))},
		}
		switch {
		case !c.Creates() && other.Entry.LeavesAlone():
			finding.Message = "Destroying it also removes what " + other.Address() + " manages, which the plan leaves as it is."
			finding.Remedy = "Take it out of the state with a removed block, or apply a second time at once."
			return finding
		case c.Creates() && saysOtherwise(c, other):
			finding.Message = "This overwrites what " + other.Address() + " sets, or is overwritten by it. The apply reports success."
			finding.Remedy = "Merge the two into one resource."
			return finding
		}
	}
	return nil
}

// sameProvider tells apart the same name in two accounts or regions. A deleted
// resource has no block, so it counts only where there is one provider of its kind.
func sameProvider(c *rule.Change, other rule.Object) bool {
	key := c.Plan.ProviderKey(c.Plan.Block(other.Entry.Address))
	if c.Block != nil {
		return c.ProviderKey() == key
	}
	for _, p := range c.Plan.Providers {
		if p.Alias != "" && p.Name == provider.Cloud(c.Type()) {
			return false
		}
	}
	return true
}

// saysOtherwise reports whether a known attribute differs. Two resources that say
// the same do no harm while both exist.
func saysOtherwise(c *rule.Change, rival rule.Object) bool {
	other, planned, giveBack := c.Plan.Borrow(rival.Entry)
	defer giveBack()
	if other.Is(plan.Null) {
		other = planned
	}
	return slices.ContainsFunc(c.After().Items, func(own plan.Value) bool {
		theirs := other.Get(own.Key)
		return !own.Is(plan.Unknown) && !theirs.Is(plan.Unknown) && delta.Differ(theirs, &own)
	})
}
