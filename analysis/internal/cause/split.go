package cause

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// mirrored returns the attribute that a provider merges into mirror with its
// own defaults, or "".
func mirrored(mirror string) string {
	switch mirror {
	case "tags_all":
		return "tags"
	case "terraform_labels", "effective_labels":
		return "labels"
	case "effective_annotations":
		return "annotations"
	}
	return ""
}

// splitter splits the difference between two values into edits.
type splitter struct {
	node *node
	path plan.Path
}

func (n *node) findEdits(before, after *plan.Value) {
	split := splitter{node: n}
	for old, planned := range plan.Members(before, after) {
		name := keyOf(old, planned)
		if planned.Is(plan.Unknown) && !n.mayConfigure(name, old) {
			continue
		}
		start := len(n.edits)
		split.member(plan.Attr(name), old, planned)
		for _, e := range n.edits[start:] {
			e.doubtful = n.isDoubtful(e, old, planned)
		}
	}
	n.dropMirroredEdits()
}

// mayConfigure reports whether the configuration may set an attribute. The
// JSON leaves dynamic blocks out, so any list of blocks may be set by one.
func (n *node) mayConfigure(name string, value *plan.Value) bool {
	isBlocks := value.Is(plan.List) && value.Len() > 0 && value.Items[0].Kind == plan.Object
	isTrigger := slices.ContainsFunc(n.Entry.ReplacePaths, func(path plan.Path) bool { return path.Attribute() == name })
	return isBlocks || isTrigger || n.Block != nil && n.Block.Arguments[name] != nil
}

// isDoubtful reports whether e may be no more than an effect of the change: a
// replacement is planned as a new object, without what the old one had picked up.
func (n *node) isDoubtful(e *edit, old, planned *plan.Value) bool {
	if !n.does(report.Replace) || e.forcesReplacement() || n.Block == nil || mirrored(e.attribute()) != "" {
		return false
	}
	expr := n.Block.Arguments[e.attribute()]
	if expr == nil {
		return len(e.new) == 0 || !n.mayConfigure(e.attribute(), planned) || old.Len() == 0 && e.form == unknown
	}
	return expr.Items != nil && len(e.new) == 0 && e.form == known && len(e.path) > 2
}

func (n *node) dropMirroredEdits() {
	type place struct{ attribute, key string }
	var edited map[place]bool
	for _, e := range n.edits {
		if name := e.attribute(); name == "tags" || name == "labels" || name == "annotations" {
			if edited == nil {
				edited = map[place]bool{}
			}
			edited[place{name, e.key}] = true
		}
	}
	n.edits = slices.DeleteFunc(n.edits, func(e *edit) bool {
		original := mirrored(e.attribute())
		return original != "" && (e.form == unknown || edited[place{original, e.key}] || edited[place{original, original}])
	})
}

// findUnknownArguments gives a read an edit for each argument that it waits for.
func (n *node) findUnknownArguments(after *plan.Value) {
	for argument := range after.All() {
		if argument.HasUnknown() && (argument.Kind != plan.Unknown || n.mayConfigure(argument.Key, nil)) {
			n.edits = append(n.edits, &edit{node: n, form: unknown, path: plan.Path{plan.Attr(argument.Key)}, key: argument.Key})
		}
	}
}

func keyOf(a, b *plan.Value) string {
	if a != nil {
		return a.Key
	}
	return b.Key
}

func (s *splitter) member(step plan.Step, old, planned *plan.Value) {
	if old.Equal(planned) {
		return
	}
	s.path = append(s.path, step)
	s.compare(old, planned)
	s.path = s.path[:len(s.path)-1]
}

func (s *splitter) compare(old, planned *plan.Value) {
	both := func(kind plan.Kind) bool {
		return (old.Is(kind) || old.Is(plan.Null)) && (planned.Is(kind) || planned.Is(plan.Null))
	}
	switch {
	case planned.Is(plan.Unknown):
		s.add(old, planned)
	case old.IsZero() && planned.IsZero():
	case both(plan.Object) && !s.isWholeRecord(old, planned):
		for a, b := range plan.Members(old, planned) {
			s.member(plan.Attr(keyOf(a, b)), a, b)
		}
	case both(plan.List):
		s.compareLists(old, planned)
	case old.Is(plan.List) && planned.Is(plan.String):
		// A policy writes a list of one as a string.
		s.compareLists(old, &plan.Value{Kind: plan.List, Items: []plan.Value{*planned}})
	case old.Is(plan.String) && planned.Is(plan.List):
		s.compareLists(&plan.Value{Kind: plan.List, Items: []plan.Value{*old}}, planned)
	default:
		if a, b := old.EmbeddedJSON(), planned.EmbeddedJSON(); a != nil && b != nil {
			s.compare(a, b)
		} else {
			s.add(old, planned)
		}
	}
}

// isWholeRecord reports whether a nested object comes or goes in one piece.
func (s *splitter) isWholeRecord(old, planned *plan.Value) bool {
	comesOrGoes := old.Is(plan.Object) != planned.Is(plan.Object)
	return len(s.path) > 1 && comesOrGoes && (!isFlat(old) || !isFlat(planned))
}

// isFlat tells a map of strings, whose keys come and go one by one, from a
// record that comes or goes as a whole.
func isFlat(v *plan.Value) bool {
	for member := range v.All() {
		if member.Kind != plan.String {
			return false
		}
	}
	return v.Len() == 0 || v.Key == "tags" || v.Key == "labels" || v.Key == "annotations" || v.Key == "variables"
}

func (s *splitter) add(old, planned *plan.Value) {
	e := &edit{
		node: s.node, form: known, path: slices.Clone(s.path),
		old: texts(old), new: texts(planned), sensitive: old.HasSensitive() || planned.HasSensitive(),
	}
	if planned.HasUnknown() {
		e.form = unknown
	}
	for _, step := range slices.Backward(s.path) {
		_, isPosition := addr.Key("[" + step.Key + "]").Index()
		if isName := !isPosition && !isValueName(step.Key); isName || len(s.path) == 1 {
			e.key = step.Key
			break
		}
	}
	last := s.path[len(s.path)-1]
	e.keyChanged = len(s.path) > 1 && last.Key == e.key && (old == nil || planned == nil)
	s.node.edits = append(s.node.edits, e)
}

func isValueName(name string) bool { return name == "value" || name == "Value" }

// texts returns the scalars of a value, with base64 opened.
func texts(v *plan.Value) []string {
	var found []string
	for scalar := range v.Scalars() {
		if decoded, ok := plan.DecodeBase64(string(scalar.Text)); ok {
			found = append(found, decoded)
		} else if scalar.Text != "" && (scalar == v || !scalar.IsZero()) {
			found = append(found, string(scalar.Text))
		}
	}
	return found
}
