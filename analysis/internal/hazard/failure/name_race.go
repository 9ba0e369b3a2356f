package failure

import (
	"fmt"
	"strings"

	"planreview/analysis/internal/hazard/catalog"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// NameRace finds a creation that needs the name of another object, which the
// same apply destroys without anything to order the two.
var NameRace = rule.Rule{Name: "name-race", Kind: report.ApplyFailure, OnPlan: nameRaces}

// nameRaces leaves out a replacement that destroys first: by the time that it
// creates, the other object's delete has had as long as its own.
func nameRaces(p *rule.Plan) (findings []*report.Finding) {
	created, destroyed := map[string][]*rule.Change{}, map[string][]*rule.Change{}
	var types []string
	for c := range p.Managed() {
		if c.Shown.Action == report.Create || c.Shown.CreateFirst {
			if created[c.Type()] == nil {
				types = append(types, c.Type())
			}
			created[c.Type()] = append(created[c.Type()], c)
		}
		if c.Destroys() {
			destroyed[c.Type()] = append(destroyed[c.Type()], c)
		}
	}
	for _, resourceType := range types {
		if len(destroyed[resourceType]) > 0 {
			findings = append(findings, racesAmong(created[resourceType], destroyed[resourceType])...)
		}
	}
	return findings
}

func racesAmong(created, destroyed []*rule.Change) (findings []*report.Finding) {
	naming, ok := catalog.NamingOf(destroyed[0].Type(), destroyed[0].Before())
	if !ok || naming.Clash == catalog.Overwrites {
		return nil
	}
	// One name may be held in thousands of places, so holders are looked up by
	// all that the new object is known to need.
	indexes := map[string]map[string][]*rule.Change{}
	for _, c := range created {
		name, known := c.After().Lookup(naming.Name), append(c.DecidedScopes(naming), naming.Name)
		by := strings.Join(known, " ")
		if indexes[by] == nil {
			indexes[by] = map[string][]*rule.Change{}
			for _, holder := range destroyed {
				place := placeOf(holder.Before(), known)
				indexes[by][place] = append(indexes[by][place], holder)
			}
		}
		if name.IsZero() {
			continue
		}
		for _, holder := range indexes[by][placeOf(c.After(), known)] {
			if holder.Entry.Address.Text == c.Entry.Address.Text || !c.TakesNameOf(holder, naming) {
				continue
			}
			findings = append(findings, c.Owns(&report.Finding{
				Severity: report.High, Confidence: report.Possible, Attribute: rule.Attribute(naming.Name), Upstream: holder.Shown.Address,
				Title:    "Create races a delete for the same name",
				Message:  fmt.Sprintf("%s %s still belongs to %s. The apply fails if the create comes first.", naming.Name, c.Plan.Show(name), holder.Shown.Label()),
				Evidence: []string{"This plan destroys " + holder.Shown.Label() + ", but nothing makes the create wait for that."},
				Remedy:   "If they are one object, add a moved block. If not, apply the delete first.",
				Paste:    raceRemedy(c, holder),
			}))
			break
		}
	}
	return findings
}

func placeOf(object *plan.Value, attributes []string) string {
	var place strings.Builder
	for _, attribute := range attributes {
		if value := object.Lookup(attribute); value.Is(plan.Unknown) {
			place.WriteString("\x01")
		} else if !value.IsZero() {
			place.WriteString(value.Text)
		}
		place.WriteString("\x00")
	}
	return place.String()
}

func raceRemedy(c, holder *rule.Change) string {
	if c.Shown.Action == report.Create && holder.Shown.Action == report.Delete && holder.Shown.Deposed == "" {
		return rule.Moved(holder.Shown.Address, c.Shown.Address)
	}
	return ""
}
