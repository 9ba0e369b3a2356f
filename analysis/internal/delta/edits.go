package delta

import (
	"cmp"
	"iter"
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// Edit is a member that differs, at any depth.
type Edit struct {
	// Path is dotted and has no indexes, such as "settings.backup_configuration.enabled".
	Path string
	// Old or New is nil where the member, or a block around it, is absent.
	Old, New *plan.Value
}

// Edits yields the settings that are edited, each block before its members. It
// does not look into maps whose keys are the user's own, such as tags, nor into
// a block that is removed from among others, since all its settings go together.
func (t *Tree) Edits() iter.Seq[Edit] {
	return func(yield func(Edit) bool) { editWalk(yield).inside("", &t.Node) }
}

// EditsBetween is [Tree.Edits] for two documents of any origin.
func EditsBetween(old, planned *plan.Value) iter.Seq[Edit] {
	return func(yield func(Edit) bool) { editWalk(yield).pair("", old, planned) }
}

// EditedPaths lists each edited path of an object that stays or is replaced. It
// outlives the tree, and tells a rule whether a change is worth parsing again.
func (t *Tree) EditedPaths() (paths []string) {
	if t.Old.Is(plan.Null) || t.New.Is(plan.Null) {
		return nil
	}
	for edit := range t.Edits() {
		paths = append(paths, edit.Path)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// editWalk is the yield function of a walk over edits.
type editWalk func(Edit) bool

// inside reports whether to go on.
func (w editWalk) inside(path string, n *Node) bool {
	switch {
	case n.New.Is(plan.Unknown):
		return true
	case n.Old.Is(plan.List) || n.New.Is(plan.List):
		return w.elements(path, n)
	case n.Old.Is(plan.Object) && n.New.Is(plan.Object):
		for member := range n.Differences() {
			if member.Verdict == Edited && !member.Repeats && !w.member(path, member) {
				return false
			}
		}
	case n.Old.Is(plan.Object) && n.New.Is(plan.Null), n.Old.Is(plan.Null) && n.New.Is(plan.Object):
		for old, planned := range plan.Members(n.Old, n.New) {
			if !IsEmpty(cmp.Or(old, planned)) && !w.member(path, &Node{Key: cmp.Or(old, planned).Key, Old: old, New: planned}) {
				return false
			}
		}
	case provider.HoldsSettings(path):
		return w.pair(path, n.Old.EmbeddedJSON(), n.New.EmbeddedJSON())
	}
	return true
}

func (w editWalk) member(parent string, n *Node) bool {
	path := provider.SettingName(n.Key)
	if parent != "" {
		path = parent + "." + path
	}
	return w(Edit{path, n.Old, n.New}) && (provider.IsFreeForm(n.Key) || w.inside(path, n))
}

// elements takes a block that is added where another is removed for an edit of it.
func (w editWalk) elements(path string, n *Node) bool {
	var removed, added []*plan.Value
	if n.Old.Len() == 0 || n.New.Len() == 0 {
		removed, added = slices.Collect(n.Old.All()), slices.Collect(n.New.All())
	} else {
		for element := range n.Differences() {
			switch {
			case element.To == None:
				removed = append(removed, element.Old)
			case element.From == None:
				added = append(added, element.New)
			case !w.inside(path, element):
				return false
			}
		}
	}
	for _, planned := range added {
		var old *plan.Value
		if len(removed) > 0 {
			old, removed = removed[0], removed[1:]
		}
		if planned.Is(plan.Object) && !w.pair(path, old, planned) {
			return false
		}
	}
	return n.Old.Len() != 1 || n.New.Len() > 0 || w.pair(path, &n.Old.Items[0], nil)
}

func (w editWalk) pair(path string, old, planned *plan.Value) bool {
	if old.Len()+planned.Len() == 0 {
		return true
	}
	var compare walk
	return w.inside(path, new(compare.compare(old, planned)))
}
