package policy

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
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
	// Loosened holds the actions that are allowed under conditions with more values.
	Loosened []*plan.Value
	// Unbounded holds those for which a condition is gone, or gains a wildcard.
	Unbounded []*plan.Value
	// Extents holds the most that each gained action is newly allowed on.
	Extents map[plan.Text]provider.Extent
	// Strangers holds the identity providers that are trusted for users who are
	// not the account's own, such as every repository on GitHub.
	Strangers []*plan.Value
}

// request is one principal, action and resource.
type request [3]*plan.Value

// Compare finds what planned allows beyond old, which may be the zero Document.
func Compare(old, planned Document) Gains {
	found := gainsFound{Gains: Gains{Extents: map[plan.Text]provider.Extent{}}, seen: map[gain]bool{}}
	before, after := newIndex(old), newIndex(planned)
	for _, s := range planned.statements {
		if s.allows {
			s.eachUncovered(before, func(r request) { found.classify(before, s, r) })
		}
	}
	for _, s := range old.statements {
		if !s.allows {
			s.eachUncovered(after, func(r request) { found.add(&found.Undenied, r[actions]) })
		}
	}
	return found.Gains
}

// eachUncovered visits the requests that s settles and that no statement of
// other settles in the same way.
func (s statement) eachUncovered(other index, visit func(request)) {
	if other.spellings[s.spelling] {
		return
	}
	isPeer := func(o statement) bool { return o.allows == s.allows && o.holdsWhenever(s) }
	for _, principal := range s.scope[principals] {
		for _, action := range s.scope[actions] {
			for _, resource := range s.scope[resources] {
				if r := (request{principal, action, resource}); !other.names(r, isPeer) {
					visit(r)
				}
			}
		}
	}
}

// gainsFound lists each value once.
type gainsFound struct {
	Gains
	seen map[gain]bool
}

type gain struct {
	list *[]*plan.Value
	text plan.Text
}

func (g *gainsFound) add(list *[]*plan.Value, value *plan.Value) {
	if !g.seen[gain{list, value.Text}] {
		g.seen[gain{list, value.Text}], *list = true, append(*list, value)
	}
}

func (g *gainsFound) classify(old index, s statement, r request) {
	principal, action, resource := r[principals], r[actions], r[resources]
	if principal.Text == "" {
		principal = nil
	}
	allows := func(o statement) bool { return o.allows }
	isNarrower := func(o statement) bool {
		return o.allows && slices.ContainsFunc(o.scope[resources], func(v *plan.Value) bool { return matches(string(resource.Text), string(v.Text)) })
	}
	g.Extents[action.Text] = max(g.Extents[action.Text], s.extent(principal, resource))
	switch {
	case s.trustsStrangers(principal):
		g.add(&g.Strangers, principal)
	case principal.Scalar() == "*" && len(s.conditions) == 0:
		g.add(&g.Public, action)
	case principal != nil && !old.names(request{principals: principal}, allows):
		g.add(&g.Principals, principal)
	case !old.names(request{principal, action}, allows):
		g.add(&g.Actions, action)
	case old.names(request{principal, action, resource}, allows):
		if old.names(request{principal, action, resource}, func(o statement) bool { return o.allows && s.keepsBoundsOf(o) }) {
			g.add(&g.Loosened, action)
		} else {
			g.add(&g.Unbounded, action)
		}
	case resource.Text.Contains("*") && old.names(request{principal, action}, isNarrower):
		g.add(&g.Resources, resource)
	case resource.Text != "" && old.names(request{resources: resource}, allows):
		// Both were there before, but not together.
		g.add(&g.Actions, action)
	}
}

func (s statement) extent(principal, resource *plan.Value) provider.Extent {
	switch {
	case principal == nil && resource.Text == "*" && len(s.conditions) == 0:
		return provider.Everything
	case principal == nil && provider.NamesResources(string(resource.Text)):
		return provider.Named
	}
	return provider.Wide
}

// Rank tells how much harm a gained action can do.
func (g Gains) Rank(action *plan.Value) report.Severity {
	return provider.RankAction(string(action.Text), g.Extents[action.Text])
}

// Escalates reports whether any action, new or not, now allows taking every other.
func (g Gains) Escalates() bool {
	for action, extent := range g.Extents {
		if extent == provider.Everything && provider.RankAction(string(action), extent) == report.High {
			return true
		}
	}
	return false
}

// holdsWhenever reports whether the conditions of s are met whenever other's are.
func (s statement) holdsWhenever(other statement) bool {
	for key, own := range s.conditions {
		theirs, ok := other.conditions[key]
		narrow, wide := theirs.values, own.values
		if own.negated {
			narrow, wide = wide, narrow
		}
		if !ok || slices.ContainsFunc(narrow, func(value string) bool { return !takesIn(wide, value) }) {
			return false
		}
	}
	return true
}

func takesIn(patterns []string, value string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return matches(pattern, value) })
}

// keepsBoundsOf reports whether s has every condition of old, with no value that
// swallows one of its values or the whole internet.
func (s statement) keepsBoundsOf(old statement) bool {
	for key, was := range old.conditions {
		own, ok := s.conditions[key]
		swallows := func(pattern string) bool {
			return !slices.Contains(was.values, pattern) &&
				(strings.HasSuffix(pattern, "/0") || slices.ContainsFunc(was.values, func(value string) bool { return matches(pattern, value) }))
		}
		if !ok || !own.negated && slices.ContainsFunc(own.values, swallows) {
			return false
		}
	}
	return true
}

// trustsStrangers reports whether s trusts an issuer that anyone can sign in to,
// and does not say whose subjects.
func (s statement) trustsStrangers(principal *plan.Value) bool {
	if !provider.IsSharedIssuer(string(principal.Scalar())) {
		return false
	}
	for key, own := range s.conditions {
		isOpen := slices.ContainsFunc(own.values, provider.IsAnySubject)
		if !strings.HasSuffix(key, ":aud") && !own.negated && !isOpen {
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
