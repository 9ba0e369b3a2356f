package against

import (
	"cmp"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/provider"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// place says where a landmark stands. The address is empty for a variable, and for
// the plan's region and account.
type place struct{ address, attribute string }

// landmarks holds the names and ids by which one environment differs from another.
type landmarks map[place]plan.Text

const (
	longestLandmark = 512
	// plannedName stands for the name of an object that is yet to be created. It is no evidence.
	plannedName = "planned name"
	// exists lists an instance that may have no name or id.
	exists = "exists"
)

// landmarksOf leaves out every secret.
func landmarksOf(p *prepared.Plan) landmarks {
	all, scratch := landmarks{}, new(plan.Scratch)
	all.add(p.Secrets, place{attribute: "region"}, &plan.Value{Kind: plan.String, Text: plan.Text(p.Unit.Region)})
	all.add(p.Secrets, place{attribute: "account"}, &plan.Value{Kind: plan.String, Text: plan.Text(p.Unit.Account)})
	for name, value := range p.Variables {
		if provider.NamesEnvironment(name) {
			all.add(p.Secrets, place{attribute: "var." + name}, value)
		}
	}
	for _, entry := range p.Resources {
		if entry.Deposed != "" {
			continue
		}
		address := entry.Address.Text
		scratch.Reset()
		before, after := p.Secrets.ValuesIn(scratch, entry)
		if all.addObject(p.Secrets, address, before); before.Is(plan.Null) {
			all.add(p.Secrets, place{address, plannedName}, after.Get("name"))
		}
		if strings.Contains(address, "[") {
			all[place{address, exists}] = "yes"
		}
	}
	for _, stored := range p.State {
		// An image is no name of an environment, though each region has its own id for it.
		kind := stored.Address.Type()
		if stored.Address.IsData() && !provider.Renders(kind) && provider.Locates(kind+"_id") {
			all.addObject(p.Secrets, stored.Address.Text, stored.Values())
		}
	}
	return all
}

func (all landmarks) add(secrets *secret.Masker, at place, value *plan.Value) {
	if value.Is(plan.String) && value.Text != "" && len(value.Text) <= longestLandmark && !secrets.Holds(value) {
		all[at] = value.Text
	}
}

func (all landmarks) addObject(secrets *secret.Masker, address string, object *plan.Value) {
	for attribute := range object.All() {
		if provider.Locates(attribute.Key) {
			all.add(secrets, place{address, attribute.Key}, attribute)
		}
		for member := range attribute.All() {
			isTag := provider.IsTags(attribute.Key) && provider.NamesEnvironment(member.Key)
			if isTag || attribute.Key == "outputs" && provider.Locates(member.Key) {
				all.add(secrets, place{address, attribute.Key + "." + member.Key}, member)
			}
		}
	}
}

// published returns the landmarks as a bundle holds them.
func (all landmarks) published(secrets *secret.Masker) (facts []report.Fact) {
	for at, value := range all {
		facts = append(facts, report.Fact{Place: secrets.Text(plan.Text(at.address + "\n" + at.attribute)), Value: secrets.Text(value)})
	}
	slices.SortFunc(facts, func(a, b report.Fact) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.Value, b.Value))
	})
	return facts
}

func readLandmarks(published []report.Fact) landmarks {
	all := landmarks{}
	for _, f := range published {
		if address, attribute, _ := strings.Cut(f.Place, "\n"); f.Value != "" && !strings.Contains(f.Place+f.Value, secret.Cover) {
			all[place{address, attribute}] = plan.Text(f.Value)
		}
	}
	return all
}

func (at place) isData() bool { return addr.Parse(at.address).IsData() }

// isIdentity reports whether the landmark is a managed object's own id, and not a reference to another's.
func (at place) isIdentity() bool {
	return (at.attribute == "id" || at.attribute == "arn") && !at.isData()
}

// declaration names the variable or the tag, if the landmark is one that says what the environment is called.
func (at place) declaration() string {
	if start, _, _ := strings.Cut(at.attribute, "."); at.address == "" || provider.IsTags(start) {
		return at.attribute
	}
	return ""
}
