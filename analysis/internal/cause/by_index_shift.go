package cause

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// family is the changing instances of one count, on a resource or a module call.
type family struct {
	// counted is the address that the index follows.
	counted string
	sources *sources
	members []member
}

type member struct {
	*node
	// key is the index with its brackets, and rest the address after it.
	key, rest string
}

// byIndexShift finds counted instances that take one another's values, because
// an element joined or left the middle of a list.
func (s *Search) byIndexShift() {
	families := s.families()
	lists := meeting[string]{}
	var steady []*family
	for _, f := range families {
		shifted := f.shiftedEdits()
		if len(shifted) == 0 {
			steady = append(steady, f)
			continue
		}
		r := s.shiftRoot(f, shifted)
		for _, e := range shifted {
			e.startAt(r, "equal values", report.Likely, e.attribute()+" takes the value of a neighbouring index")
		}
		f.explainTail(r)
		s.shifts = append(s.shifts, shift{r, f.sources, shifted})
		for _, name := range f.listNames() {
			lists.join(name, r)
		}
		lists.join(string(addr.BlockOf(f.counted)), r)
	}
	// What is counted by the same list loses or gains its last instance too.
	for _, f := range steady {
		for _, name := range f.listNames() {
			if r := lists[name]; r != nil {
				f.explainTail(r)
			}
		}
	}
}

func (s *Search) families() []*family {
	var families []*family
	byAddress := map[string]*family{}
	enter := func(n *node, upTo, key string, module *plan.Module, repetition plan.Repetition) {
		if _, isIndex := addr.Key(key).Index(); !isIndex || repetition.ForEach != nil {
			return
		}
		counted := strings.TrimSuffix(upTo, key)
		if byAddress[counted] == nil {
			byAddress[counted] = &family{counted: counted, sources: s.sourcesOfRepetition(module, repetition)}
			families = append(families, byAddress[counted])
		}
		f := byAddress[counted]
		f.members = append(f.members, member{n, key, n.address().Text[len(upTo):]})
	}
	for _, n := range s.nodes {
		if n.Block == nil || n.Entry.Deposed != "" || n.does(report.Read) {
			continue
		}
		module := s.plan.Root
		for step := range n.address().Module.Steps() {
			call := module.Calls[step.Name]
			enter(n, string(step.Instance), string(step.Key), module, call.Repetition)
			module = call.Module
		}
		enter(n, n.address().Text, string(n.address().Key), module, n.Block.Repetition)
	}
	return families
}

// listNames names what the count is taken from.
func (f *family) listNames() []string {
	names := slices.Clone(f.sources.carriers)
	for _, target := range f.sources.Targets {
		names = append(names, string(target.Block.Address))
	}
	return names
}

// slot is a value at one place of a family's instances.
type slot struct{ rest, attribute, key, text string }

// shiftedEdits returns the edits that pass a value from one index to another.
// It returns none unless some distinctive value belongs to one instance before
// and to another after.
func (f *family) shiftedEdits() []*edit {
	if len(f.members) < 2 {
		return nil
	}
	had, gets := f.slots()
	var shifted []*edit
	proven := false
	for _, m := range f.members {
		for _, e := range m.edits {
			if e.form != known || e.isExplained() {
				continue
			}
			giver := had[slot{m.rest, e.attribute(), e.key, joined(e.new)}]
			taker := gets[slot{m.rest, e.attribute(), e.key, joined(e.old)}]
			if len(giver)+len(taker) > 0 {
				shifted = append(shifted, e)
			}
			if len(giver) == 1 && isOwnValue(joined(e.new), gets[slot{m.rest, e.attribute(), e.key, joined(e.new)}]) {
				proven = true
				giver[0].BelongsAt = m.address().Text
			}
			if len(taker) == 1 && isOwnValue(joined(e.old), had[slot{m.rest, e.attribute(), e.key, joined(e.old)}]) {
				proven = true
				m.BelongsAt = taker[0].address().Text
			}
		}
	}
	if !proven {
		return nil
	}
	return shifted
}

// isOwnValue reports whether a value can tell its one holder from the others.
func isOwnValue(text string, holders []*node) bool {
	return len(holders) == 1 && len(text) >= 2 && !isBoolean(text)
}

// slots lists which instances had each value, and which get it.
func (f *family) slots() (had, gets map[slot][]*node) {
	had, gets = map[slot][]*node{}, map[slot][]*node{}
	note := func(into map[slot][]*node, m member, e *edit, texts []string) {
		if at := (slot{m.rest, e.attribute(), e.key, joined(texts)}); at.text != "" && len(into[at]) < 2 {
			into[at] = append(into[at], m.node)
		}
	}
	if !slices.ContainsFunc(f.members, func(m member) bool { return m.does(report.Update) || m.does(report.Replace) }) {
		return had, gets
	}
	for _, m := range f.members {
		edits := m.edits
		if m.does(report.Create) || m.does(report.Delete) {
			edits = m.contents()
		}
		for _, e := range edits {
			if e.form == known {
				note(had, m, e, e.old)
				note(gets, m, e, e.new)
			}
		}
	}
	return had, gets
}

// contents splits a created or deleted object into the edits that would make
// it from nothing, or nothing from it.
func (n *node) contents() []*edit {
	scratch := &node{Change: n.Change}
	scratch.findEdits(n.Entry.Before(), n.Entry.After())
	return scratch.edits
}

func (f *family) explainTail(r *root) {
	for _, m := range f.members {
		if e := m.whole(); e != nil && !e.isExplained() && m.does(report.Delete) {
			e.startAt(r, "count", report.Likely, "is the last index, which the shorter list no longer has")
		} else if e != nil && !e.isExplained() && m.does(report.Create) {
			e.startAt(r, "count", report.Likely, "is the new last index of the longer list")
		}
	}
}

// listVariable returns the variable that f is counted by, or "". Behind a local,
// it is the list that has one of the shifted values.
func (s *Search) listVariable(f *family, shifted []*edit) string {
	if len(f.sources.Variables) == 1 {
		return f.sources.Variables[0]
	}
	for _, name := range sortedKeys(s.plan.Variables) {
		value := s.plan.Variables[name]
		if !value.Is(plan.List) || !f.sources.Opaque && !slices.Contains(f.sources.Variables, name) {
			continue
		}
		elements := texts(value)
		if slices.ContainsFunc(firstOf(shifted, candidatesTried), func(e *edit) bool {
			return e.change().isDistinctive() && e.addsOnly(elements)
		}) {
			return name
		}
	}
	return ""
}

func (s *Search) shiftRoot(f *family, shifted []*edit) *root {
	origin, list := f.counted, f.counted
	name := s.listVariable(f, shifted)
	if name != "" {
		origin, list = "var."+name, "var."+name
	} else if len(f.sources.Locals) > 0 {
		list = f.sources.Locals[0]
	}
	r := s.rootFor(string(addr.BlockOf(f.counted)), root{
		kind: report.CauseIndexShift, confidence: report.Likely, origin: origin,
		title:  string("Indexes shift in " + addr.BlockOf(list)),
		detail: "Counted instances take one another's values: an element joined or left the middle of a list, or the list was reordered.",
	})
	if name != "" {
		// Whatever else comes from the variable has the same cause.
		s.roots[rootKey{report.CauseVariable, name}] = r
	}
	return r
}

func joined(texts []string) string { return strings.Join(texts, "\x00") }
