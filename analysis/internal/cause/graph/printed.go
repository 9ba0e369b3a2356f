package graph

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// LacksCode reports whether the change was read from a plan's text, and no source
// shows its block. Only its values and its address can then tie it to others.
func (c *Change) LacksCode() bool { return c.Entry.IsPrinted && c.Block == nil }

// WithoutCode yields the changes that pass [Change.LacksCode].
func (v *View) WithoutCode() iter.Seq[*Change] {
	return func(yield func(*Change) bool) {
		for _, c := range v.Changes {
			if c.LacksCode() && !yield(c) {
				return
			}
		}
	}
}

// SeesAllObjects reports whether the objects that do not change are known too. A
// text has them only in the lines of its refresh.
func (v *View) SeesAllObjects() bool { return v.Plan.Printed == nil || v.Plan.Printed.ListsObjects }

// Nearby files items under a key and a change's module, so that the nearest can
// be found where no reference says which is meant.
type Nearby[K comparable, T any] map[nearbyKey[K]][]T

type nearbyKey[K comparable] struct {
	key    K
	within addr.Module
}

// Add files an item in c's module instance and in those around it. Each keeps a
// few more than are ever tried, so a list that is too long still shows as such.
func (n Nearby[K, T]) Add(key K, c *Change, item T) {
	for within := range Outwards(c) {
		if at := (nearbyKey[K]{key, within}); len(n[at]) <= EditsTried {
			n[at] = append(n[at], item)
		}
	}
}

// Nearest returns the items that fit in the innermost module instance around c that
// has any. It returns none where there are too many to choose from.
func (n Nearby[K, T]) Nearest(key K, c *Change, fits func(T) bool) []T {
	for within := range Outwards(c) {
		items := n[nearbyKey[K]{key, within}]
		if len(items) > EditsTried {
			return nil
		}
		if items = Without(items, func(item T) bool { return !fits(item) }); len(items) > 0 {
			return items
		}
	}
	return nil
}

// Outwards yields c's module instance, and then each around it up to the root.
func Outwards(c *Change) iter.Seq[addr.Module] {
	return func(yield func(addr.Module) bool) {
		modules := append(make([]addr.Module, 0, 4), "")
		for step := range c.Address().Module.Steps() {
			modules = append(modules, step.Instance)
		}
		for _, module := range slices.Backward(modules) {
			if !yield(module) {
				return
			}
		}
	}
}

// Namesakes finds the objects that an attribute is named after,
// as subnet_id is after an aws_subnet.
type Namesakes struct {
	byNoun func() Nearby[string, *Change]
}

// NewNamesakes returns an index of the changes with the actions. It is built when it is first asked.
func NewNamesakes(v *View, actions ...report.Action) Namesakes {
	return Namesakes{sync.OnceValue(func() Nearby[string, *Change] { return v.indexNouns(actions) })}
}

// indexNouns files each object under every ending of its type.
func (v *View) indexNouns(actions []report.Action) Nearby[string, *Change] {
	n := Nearby[string, *Change]{}
	for c := range v.WithoutCode() {
		if !slices.Contains(actions, c.Shown.Action) {
			continue
		}
		for _, noun, ok := strings.Cut(c.Entry.Type, "_"); ok; _, noun, ok = strings.Cut(noun, "_") {
			n.Add(noun, c, c)
		}
	}
	return n
}

// Of returns the one object near c that its attribute can mean, or nil.
func (n Namesakes) Of(c *Change, attribute string) *Change {
	// These hold the object's own name, or a document.
	if provider.IsIdentifier(attribute) || strings.HasSuffix(attribute, "policy") {
		return nil
	}
	noun := attribute
	for _, ending := range []string{"_ids", "_id", "_arns", "_arn", "_names", "_name", "_identifier"} {
		noun = strings.TrimSuffix(noun, ending)
	}
	found := n.byNoun().Nearest(noun, c, func(other *Change) bool { return other.Entry.Type != c.Entry.Type })
	if found = PreferSameName(c, found); len(found) != 1 {
		return nil
	}
	return found[0]
}

// PreferSameName narrows candidates to those that share a key with c, and then to
// those whose block has the same name, as far as any do.
func PreferSameName(c *Change, candidates []*Change) []*Change {
	candidates = PreferSameKey(c, candidates, 0)
	if same := Without(candidates, func(other *Change) bool { return other.Address().Name() != c.Address().Name() }); len(same) > 0 {
		return same
	}
	return candidates
}
