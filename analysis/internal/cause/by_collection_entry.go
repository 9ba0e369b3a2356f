package cause

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/report"
)

// entry is what has joined or left a collection, or has a new key in it, as the
// instances of a for_each show.
type entry struct {
	root *root
	// gone and fresh are its keys. One is empty, unless it is renamed.
	gone, fresh string
	instances   []*node
	// values holds the instances' scalars, once they are asked for.
	values []string
}

// byCollectionEntry explains an edit that draws on a collection by the entries that come
// and go there. A document that lists them all follows from each, and does not
// make them one cause. A single entry is left to bySharedValue.
func (s *Search) byCollectionEntry() {
	entries := s.entriesByCarrier()
	if len(entries) == 0 {
		return
	}
	for e := range s.open(known) {
		var shown []*entry
		isOnlyOne := true
		for _, carrier := range s.sourcesOf(e).carriers {
			for _, en := range entries[carrier] {
				isOnlyOne = isOnlyOne && len(entries[carrier]) == 1 && en.root.kind != report.CauseRenamed
				if !slices.ContainsFunc(shown, en.hasRootOf) && !e.doubtful && en.showsIn(e) {
					shown = append(shown, en)
				}
			}
		}
		for _, en := range shown {
			if !isOnlyOne {
				e.startAt(en.root, "equal value", report.Likely, e.attribute()+" draws on the same collection, and "+en.verb())
			}
		}
	}
}

// entriesByCarrier lists the entries under the variables and locals that their
// for_each is taken from.
func (s *Search) entriesByCarrier() map[string][]*entry {
	entries := map[string][]*entry{}
	for e := range s.rooted(report.CauseAdded, report.CauseRemoved, report.CauseRenamed) {
		found := s.entryOf(e)
		if found.gone == found.fresh {
			continue
		}
		for _, carrier := range s.sourcesOf(e).carriers {
			at := slices.IndexFunc(entries[carrier], func(en *entry) bool { return en.gone == found.gone && en.fresh == found.fresh })
			switch {
			case at < 0 && len(entries[carrier]) < candidatesTried:
				entries[carrier] = append(entries[carrier], new(found))
			case at >= 0 && len(entries[carrier][at].instances) < instancesSampled:
				entries[carrier][at].instances = append(entries[carrier][at].instances, e.node)
			}
		}
	}
	return entries
}

// entryOf returns the entry that a created or deleted instance stands for. Its
// keys are equal if there is none.
func (s *Search) entryOf(e *edit) entry {
	n := e.node
	found := entry{root: e.root(), instances: []*node{n}}
	switch {
	case !s.existed(n) || n.reborn:
	case n.BelongsAt != "":
		found.gone, found.fresh = changedKey(n.address(), addr.Parse(n.BelongsAt))
	case n.does(report.Delete):
		found.gone = s.ownName(n)
	case n.does(report.Create):
		found.fresh = s.ownName(n)
	}
	return found
}

// ownName returns the for_each key that comes or goes with n, or "".
func (s *Search) ownName(n *node) string {
	for step := range n.address().Module.Steps() {
		if s.comesOrGoes(n, string(step.Instance)) {
			return keyName(string(step.Key))
		}
	}
	return keyName(string(n.address().Key))
}

func (en *entry) hasRootOf(other *entry) bool { return en.root.find() == other.root.find() }

// showsIn reports whether e gains or loses the entry's key, or has one of its
// values come or go as the element of a list.
func (en *entry) showsIn(e *edit) bool {
	if en.fresh != "" && e.gains(en.fresh) || en.gone != "" && e.loses(en.gone) {
		return true
	}
	element := e.new
	if en.fresh == "" {
		element = e.old
	}
	isRenamed := en.gone != "" && en.fresh != ""
	if isRenamed || len(element) != 1 || !e.isElement() || !isDistinctive(element[0]) {
		return false
	}
	if en.values == nil {
		for _, n := range en.instances {
			en.values = slices.Concat(en.values, texts(n.Entry.Before()), texts(n.Entry.After()))
		}
	}
	return slices.Contains(en.values, element[0])
}

func (en *entry) verb() string {
	switch {
	case en.gone == "":
		return "gains its entry " + en.fresh
	case en.fresh == "":
		return "loses its entry " + en.gone
	}
	return "its entry " + en.gone + " becomes " + en.fresh
}
