package cause

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// title says what happened, in a reviewer's words.
func (s *Search) title(r *root) string {
	lead := r.lead()
	name := r.place()
	switch r.kind {
	case report.CauseVariable:
		return s.variableTitle(r, lead)
	case report.CauseProvider:
		return "Default " + s.tagPhrase(lead, strings.TrimSuffix(mirrored(lead.attribute()), "s")) + r.more(lead)
	case report.CauseDrift:
		if lead.node.address().Text != r.origin {
			return name + " changed outside Terraform"
		}
		if noun := tagNoun(lead); noun != "" {
			return "Drift undone on " + name + ": " + s.tagPhrase(lead, noun) + r.more(lead)
		}
		return "Drift undone on " + name + ": " + s.phrase(lead) + r.more(lead)
	case report.CauseAdded:
		if r.replaces != "" {
			return "New " + name + " in place of " + shortName(addr.Parse(r.replaces))
		}
		if r.origin == "" {
			return report.Plural(r.places(), "new resource") + " in the root module"
		}
		return "New " + name + r.others(lead)
	case report.CauseRemoved:
		return name + r.others(lead) + " removed"
	case report.CauseTainted:
		return name + " is tainted"
	case report.CauseRequested:
		return name + " replaced on request (-replace)"
	case report.CauseDeposed:
		return "Leftover old object of " + name + " cleaned up"
	case report.CauseImport:
		return name + " imported"
	case report.CauseForget:
		return name + " forgotten, not destroyed"
	default:
		return s.editTitle(r, lead)
	}
}

func (s *Search) editTitle(r *root, lead *edit) string {
	place := report.Plural(r.places(), "resource")
	if r.origin != "" {
		place = r.place()
	}
	switch noun := tagNoun(lead); {
	case lead.form == whole:
		return place + ": instances added and removed"
	case r.computedFrom != "":
		return place + ": " + s.phrase(lead) + " and more, from " + r.computedFrom
	case noun != "" && !lead.sensitive:
		preposition := map[[2]bool]string{{false, true}: " to ", {true, false}: " from ", {true, true}: " on "}
		phrase := s.tagPhrase(lead, noun)
		return strings.ToUpper(phrase[:1]) + phrase[1:] + preposition[[2]bool{len(lead.old) > 0, len(lead.new) > 0}] + place + r.more(lead)
	case r.origin == "":
		return s.phrase(lead) + " in " + place + r.more(lead)
	case isDocument(lead) && !strings.HasPrefix(place, "module.") && !isGenericName(localName(lead.node.address())):
		// The line says what it is about, so the type can go.
		place = localName(lead.node.address())
	}
	return place + ": " + s.phrase(lead) + r.more(lead)
}

func (s *Search) variableTitle(r *root, lead *edit) string {
	name := strings.TrimPrefix(r.origin, "var.")
	value := s.plan.Variables[name]
	declared := s.plan.Root.Variables[name]
	if isMarked := declared != nil && declared.Sensitive; isMarked || s.plan.Secrets.Holds(value) || lead.sensitive {
		return r.origin + " changed (sensitive)"
	}
	for _, e := range firstOf(r.edits, candidatesTried) {
		if e.form != known || s.isSecret(e) || len(e.old) != 1 || len(e.new) != 1 {
			continue
		}
		for leaf := range value.Scalars() {
			place := r.origin
			if leaf != value && leaf.Key != "" {
				place += "." + leaf.Key
			}
			if string(leaf.Text) == e.new[0] {
				return place + ": " + s.transition(e)
			}
			if d := e.change(); len(d.removed) == 1 && slices.Equal(d.added, []string{string(leaf.Text)}) {
				return place + ": " + quote(d.removed[0]) + " → " + quote(string(leaf.Text))
			}
		}
	}
	switch {
	case value.Scalar() != "":
		return r.origin + " is now " + quote(string(value.Text))
	case lead.form == whole && lead.node.does(report.Create):
		return r.origin + " adds " + shortName(lead.node.address())
	case lead.form == whole:
		return r.origin + " drops " + shortName(lead.node.address())
	}
	return r.origin + ": " + s.phrase(lead)
}

// place is the origin in short, with the instance key that all edits share.
func (r *root) place() string {
	origin, key := addr.Parse(r.origin), r.edits[0].node.address().Key
	isBlock := origin.Key == "" && origin.Resource != ""
	hasOtherKey := func(e *edit) bool { return e.node.address().Key != key }
	if isBlock && key != "[0]" && !slices.ContainsFunc(r.edits, hasOtherKey) {
		origin.Key = key
	}
	return shortName(origin)
}

// places counts the changes that a root explains directly.
func (r *root) places() int {
	return len(slices.CompactFunc(slices.Clone(r.edits), func(a, b *edit) bool { return a.node == b.node }))
}

// more counts the other edits that a title does not spell out.
func (r *root) more(lead *edit) string {
	others := map[string]bool{}
	for _, e := range r.edits {
		if e.form == known && e.node == lead.node && !e.isProvidersOwn() && e.change().signature != lead.change().signature {
			others[e.change().signature] = true
		}
	}
	if len(others) == 0 {
		return ""
	}
	return fmt.Sprintf(" (+%s)", report.Plural(len(others), "more edit"))
}

// others counts the objects that come or go beside the origin.
func (r *root) others(lead *edit) string {
	count := 0
	for _, e := range r.edits {
		address := e.node.address().Text
		isInside := r.origin != "" && (strings.HasPrefix(address, r.origin) || string(addr.BlockOf(address)) == r.origin)
		if e.form == whole && e != lead && !isInside && !e.node.does(report.Read) {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf(" and %d more", count)
}

// shortName calls a resource by its innermost module, its type less the cloud,
// and its name if that says anything. A module keeps its address.
func shortName(address addr.Instance) string {
	if address.Resource == "" {
		return address.Text
	}
	name := address.Type()
	for _, cloud := range []string{"aws_", "google_", "azurerm_", "kubernetes_"} {
		name = strings.TrimPrefix(name, cloud)
	}
	if own := localName(address); !isGenericName(own) {
		name += "." + own + string(address.Key)
	} else if address.Key != "[0]" {
		name += string(address.Key)
	}
	module := ""
	for step := range address.Module.Steps() {
		module = step.Name + string(step.Key) + " "
		if _, isIndex := step.Key.Index(); !isIndex && step.Key != "" {
			module = step.Key.Text() + " "
		}
	}
	return module + name
}

func isGenericName(name string) bool { return name == "this" || name == "main" || name == "default" }
