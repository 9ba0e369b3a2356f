package delta

import (
	"cmp"
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// Tree compares the old and the new value of one change.
type Tree struct {
	Node
	plan   *prepared.Plan
	change *prepared.Change
}

// Compare builds the tree of a change from its values.
func Compare(p *prepared.Plan, c *prepared.Change, before, after *plan.Value) *Tree {
	t := &Tree{plan: p, change: c}
	t.Node = t.CompareAt(nil, before, after)
	return t
}

// CompareAt compares two values as if they stood at path in the change. It is
// for a pair that the tree does not make by itself.
func (t *Tree) CompareAt(path plan.Path, old, planned *plan.Value) Node {
	const usualDepth = 4
	w := walk{tree: t, path: append(make(plan.Path, 0, len(path)+usualDepth), path...)}
	return w.compare(old, planned)
}

// CompareInDocument is [Tree.CompareAt] for a path that leads into the JSON of a string.
func (t *Tree) CompareInDocument(path plan.Path, old, planned *plan.Value) Node {
	w := walk{tree: t, path: slices.Clone(path), documents: 1}
	return w.compare(old, planned)
}

// Differ reports whether two values of any origin differ by more than null
// against a zero, which is how providers store what is not set.
func Differ(a, b *plan.Value) bool {
	var w walk
	return w.compare(a, b).Verdict == Edited
}

// walk is a comparison under way.
type walk struct {
	// tree is nil for values that belong to no change.
	tree *Tree
	path plan.Path
	// documents counts the strings that were opened on the way. Inside one,
	// null, empty and absent may all mean different things.
	documents int
}

// deepestDocument is how many strings inside one another are opened.
const deepestDocument = 8

func (w *walk) compareAt(step plan.Step, old, planned *plan.Value) Node {
	w.path = append(w.path, step)
	n := w.compare(old, planned)
	w.path = w.path[:len(w.path)-1]
	return n
}

func (w *walk) compare(old, planned *plan.Value) Node {
	n := Node{Old: old, New: planned, Verdict: Edited}
	switch {
	case w.tree == nil && old.IsZero() && planned.IsZero():
		n.Verdict = Same
	case planned.Is(plan.Unknown):
		if w.tree != nil && w.tree.Origin(w.path, old, planned) == report.Provider {
			n.Verdict = Computed
		}
	case old.Is(plan.Null) || planned.Is(plan.Null):
		if n.Verdict = w.judgeAgainstNull(old, planned); n.Verdict != Same {
			n.Spelling = w.spellingAgainstNull(old, planned)
		}
	case old.Kind != planned.Kind:
	case old.Kind == plan.Object:
		n.items = w.members(old, planned)
		n.Verdict, n.Spelling = highest(n.items), spellingOfAll(n.items)
	case old.Kind == plan.List:
		n.items = w.elements(old, planned)
		n.Verdict, n.Spelling = highest(n.items), spellingOfAll(n.items)
	case old.Text == planned.Text:
		n.Verdict = Same
	case old.Kind == plan.String:
		n.Opened = w.open(old, planned)
		n.Spelling = n.Opened.spelling()
	}
	return n
}

func highest(items []Node) Verdict {
	verdict := Same
	for i := range items {
		if items[i].Moved {
			return Edited
		}
		verdict = max(verdict, items[i].Verdict)
	}
	return verdict
}

func (w *walk) members(old, planned *plan.Value) []Node {
	// Most members are equal scalars, which need no node.
	isSame := func(a, b *plan.Value) bool {
		return a != nil && b != nil && a.Kind == b.Kind && a.Text == b.Text && a.Kind != plan.Unknown && a.Len()+b.Len() == 0
	}
	differing := make([]Node, 0, 16)
	for a, b := range plan.Members(old, planned) {
		if isSame(a, b) {
			continue
		}
		key := cmp.Or(a, b).Key
		if member := w.compareAt(plan.Attr(key), a, b); member.Verdict > Same {
			member.Key = key
			member.Repeats = w.documents == 0 && member.Verdict == Edited && Repeats(key, old, planned)
			differing = append(differing, member)
		}
	}
	return append([]Node(nil), differing...)
}

// elements pairs by position as long as that shows no edit, and else by content.
func (w *walk) elements(old, planned *plan.Value) []Node {
	var inPlace []Node
	if old.Len() == planned.Len() {
		if slices.EqualFunc(old.Items, planned.Items, isSameScalar) {
			return nil
		}
		for i := range old.Items {
			inPlace = append(inPlace, w.element(Pair{i, i}, old, planned))
			if inPlace[i].Verdict == Edited {
				break
			}
		}
		if highest(inPlace) < Edited {
			return inPlace
		}
	}
	elements := matchElements(old.Items, planned.Items)
	for i, matched := range elements {
		if matched.From == matched.To && matched.To < len(inPlace) {
			elements[i] = inPlace[matched.To]
		} else {
			elements[i] = w.element(matched.Pair, old, planned)
		}
		elements[i].Moved = matched.Moved
	}
	return elements
}

func isSameScalar(a, b plan.Value) bool { return a.Len()+b.Len() == 0 && a.Equal(&b) }

func (w *walk) element(p Pair, old, planned *plan.Value) Node {
	switch {
	case p.From == None:
		return Node{Pair: p, New: &planned.Items[p.To], Verdict: Edited}
	case p.To == None:
		return Node{Pair: p, Old: &old.Items[p.From], Verdict: Edited}
	}
	n := w.compareAt(plan.Index(p.To), &old.Items[p.From], &planned.Items[p.To])
	n.Pair = p
	return n
}

func (w *walk) open(old, planned *plan.Value) *Documents {
	if w.tree == nil {
		return nil
	}
	secrets := w.tree.plan.Secrets
	if old.Sensitive || planned.Sensitive || secrets.IsWhole(old.Text) || secrets.IsWhole(planned.Text) {
		return nil
	}
	opened := &Documents{Old: secrets.Open(old.Text), New: secrets.Open(planned.Text)}
	if opened.Old.JSON != nil && opened.New.JSON != nil && w.documents < deepestDocument {
		w.documents++
		opened.JSON = new(w.compare(opened.Old.JSON, opened.New.JSON))
		w.documents--
	}
	return opened
}

func (w *walk) judgeAgainstNull(old, planned *plan.Value) Verdict {
	// A key that comes or goes is an edit, whatever its value. An attribute is
	// always there, so only a map or a document can lose one.
	keyComesOrGoes := (old == nil) != (planned == nil) && len(w.path) > 1
	other := old
	if old.Is(plan.Null) {
		other = planned
	}
	switch {
	case other.Is(plan.Null) && !keyComesOrGoes:
		return Same
	case w.tree == nil || w.documents > 0 || keyComesOrGoes || len(w.path) > 0 && w.path[len(w.path)-1].IsIndex:
		return Edited
	case IsEmpty(other) || other.Len() == 0 && other.IsZero() && w.providerFillsIn(other == old):
		return Noise
	}
	return Edited
}

// providerFillsIn reports whether false or 0 against null is the provider's
// doing: it stores them for what is not set, and a new object starts without.
func (w *walk) providerFillsIn(wasZero bool) bool {
	shown := w.tree.change.Shown
	if shown.Subject == report.Drift {
		return !wasZero
	}
	return wasZero && shown.Action == report.Replace
}

// Repeats reports whether the named member of two objects is a provider's
// mirror in which nothing changes that does not change in the original.
func Repeats(name string, before, after *plan.Value) bool {
	original := provider.Mirrored(name)
	if original == "" || after.Get(name).Is(plan.Unknown) || before.Get(original) == nil && after.Get(original) == nil {
		return false
	}
	oldOriginal, newOriginal := before.Get(original), after.Get(original)
	if before.Get(name).Equal(oldOriginal) && after.Get(name).Equal(newOriginal) {
		return true
	}
	for old, planned := range plan.Members(before.Get(name), after.Get(name)) {
		key := cmp.Or(old, planned).Key
		if !old.Equal(planned) && (!old.Equal(oldOriginal.Get(key)) || !planned.Equal(newOriginal.Get(key))) {
			return false
		}
	}
	return before.Get(name).Is(plan.Object) || after.Get(name).Is(plan.Object)
}
