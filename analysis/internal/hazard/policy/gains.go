package policy

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// Gains is what a new policy allows and an old one did not.
type Gains struct {
	Principals, Actions []*plan.Value
	// Resources holds only patterns that take in more than before, since another
	// name is usually the same thing renamed.
	Resources []*plan.Value
	// Public holds the actions that anyone at all may newly take.
	Public []*plan.Value
	// Undenied holds the actions that are denied less widely.
	Undenied []*plan.Value
	// Loosened holds the actions that are allowed under weaker conditions.
	Loosened []*plan.Value
}

// request is one principal, action and resource.
type request [3]*plan.Value

// Compare finds what planned allows beyond old, which may be the zero Document.
func Compare(old, planned Document) Gains {
	var gains Gains
	for _, s := range planned.statements {
		if s.allows {
			s.eachUncovered(old, func(r request) { gains.add(old, s, r) })
		}
	}
	for _, s := range old.statements {
		if !s.allows {
			s.eachUncovered(planned, func(r request) { gains.Undenied = appendNew(gains.Undenied, r[actions]) })
		}
	}
	return gains
}

// eachUncovered visits the requests that s settles and that no statement of
// other settles in the same way.
func (s statement) eachUncovered(other Document, visit func(request)) {
	if slices.ContainsFunc(other.statements, func(o statement) bool { return o.spelling == s.spelling }) {
		return
	}
	peers := slices.DeleteFunc(slices.Clone(other.statements), func(o statement) bool { return o.allows != s.allows || !o.holdsWhenever(s) })
	for _, principal := range s.scope[principals] {
		byPrincipal := naming(peers, principals, principal)
		for _, action := range s.scope[actions] {
			byAction := naming(byPrincipal, actions, action)
			for _, resource := range s.scope[resources] {
				if len(naming(byAction, resources, resource)) == 0 {
					visit(request{principal, action, resource})
				}
			}
		}
	}
}

func (g *Gains) add(old Document, s statement, r request) {
	allowing := slices.DeleteFunc(slices.Clone(old.statements), func(o statement) bool { return !o.allows })
	byPrincipal := naming(allowing, principals, r[principals])
	if r[principals].Text == "" {
		byPrincipal = allowing
	}
	byAction := naming(byPrincipal, actions, r[actions])
	isBroader := func(o statement) bool {
		return slices.ContainsFunc(o.scope[resources], func(v *plan.Value) bool { return matches(string(r[resources].Text), string(v.Text)) })
	}
	switch {
	case r[principals].Text == "*" && len(s.conditions) == 0:
		g.Public = appendNew(g.Public, r[actions])
	case len(byPrincipal) == 0 && r[principals].Text != "":
		g.Principals = appendNew(g.Principals, r[principals])
	case len(byAction) == 0:
		g.Actions = appendNew(g.Actions, r[actions])
	case len(naming(byAction, resources, r[resources])) > 0:
		g.Loosened = appendNew(g.Loosened, r[actions])
	case slices.ContainsFunc(byAction, isBroader):
		g.Resources = appendNew(g.Resources, r[resources])
	case r[resources].Text != "" && len(naming(allowing, resources, r[resources])) > 0:
		// Both were there before, but not together.
		g.Actions = appendNew(g.Actions, r[actions])
	}
}

// naming returns the statements whose scope, at one place, takes in wanted.
func naming(statements []statement, place int, wanted *plan.Value) (found []statement) {
	for _, s := range statements {
		if slices.ContainsFunc(s.scope[place], func(pattern *plan.Value) bool {
			if place == actions {
				return matches(strings.ToLower(string(pattern.Text)), strings.ToLower(string(wanted.Text)))
			}
			return matches(string(pattern.Text), string(wanted.Text))
		}) {
			found = append(found, s)
		}
	}
	return found
}

// holdsWhenever reports whether the conditions of s are met whenever other's are.
func (s statement) holdsWhenever(other statement) bool {
	for key, own := range s.conditions {
		theirs, ok := other.conditions[key]
		narrow, wide := theirs.values, own.values
		if own.negated {
			narrow, wide = wide, narrow
		}
		if !ok || slices.ContainsFunc(narrow, func(value string) bool { return !slices.Contains(wide, value) }) {
			return false
		}
	}
	return true
}

// matches reports whether pattern, in which * stands for anything, takes in text.
func matches(pattern, text string) bool {
	prefix, rest, isPattern := strings.Cut(pattern, "*")
	if !isPattern || !strings.HasPrefix(text, prefix) {
		return pattern == text
	}
	text = text[len(prefix):]
	for {
		part, more, hasMore := strings.Cut(rest, "*")
		if !hasMore {
			return strings.HasSuffix(text, part)
		}
		var found bool
		if _, text, found = strings.Cut(text, part); !found {
			return false
		}
		rest = more
	}
}

func appendNew(values []*plan.Value, value *plan.Value) []*plan.Value {
	if slices.ContainsFunc(values, value.Equal) {
		return values
	}
	return append(values, value)
}
