package label

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// list is the changing instances of a resource or a module call that go by position:
// those of a count, or of a for_each with keys such as "rule-0" and "rule-1".
type list struct {
	// counted is the address that the key follows.
	counted string
	sources *graph.Sources
	members []member
	// isNamed is set where the keys are strings.
	isNamed bool
}

type member struct {
	*graph.Change
	position int
	// rest is the address after the key.
	rest string
}

func lists(v *graph.View) []*list {
	var all []*list
	byPattern := map[string]*list{}
	enter := func(c *graph.Change, upTo string, key addr.Key, module *plan.Module, repetition plan.Repetition) {
		pattern, position, hasNumber := key.Position()
		// A number beyond the list's length is a name, as in "port-443".
		if !hasNumber || !key.IsIndex() && position > len(v.Objects(c.Block))+len(v.Instances(c, refgraph.Target{Block: c.Block})) {
			return
		}
		// What comes or goes with a module instance around the list has that instance's cause.
		if step, ok := v.ComingOrGoing(c); ok && len(step.Instance) < len(upTo) {
			return
		}
		counted := strings.TrimSuffix(upTo, string(key))
		l := byPattern[counted+string(pattern)]
		if l == nil {
			l = &list{counted: counted, sources: v.SourcesOfRepetition(module, repetition), isNamed: !key.IsIndex()}
			byPattern[counted+string(pattern)], all = l, append(all, l)
		}
		l.members = append(l.members, member{c, position, c.Address().Text[len(upTo):]})
	}
	for _, c := range v.Changes {
		if c.Block == nil && !c.LacksCode() || c.Entry.Deposed != "" || c.Does(report.Read) {
			continue
		}
		if c.LacksCode() {
			for step := range c.Address().Module.Steps() {
				enter(c, string(step.Instance), step.Key, nil, plan.Repetition{})
			}
			enter(c, c.Address().Text, c.Address().Key, nil, plan.Repetition{})
			continue
		}
		module := v.Plan.Root
		for step := range c.Address().Module.Steps() {
			call := module.Calls[step.Name]
			enter(c, string(step.Instance), step.Key, module, call.Repetition)
			module = call.Module
		}
		enter(c, c.Address().Text, c.Address().Key, module, c.Block.Repetition)
	}
	return all
}

// slot is a value at one place of a list's instances.
type slot struct {
	rest, attribute string
	key, text       plan.Text
}

func (m member) slot(e *graph.AttrChange, texts []plan.Text) slot {
	return slot{m.rest, e.Attribute(), e.Key, match.Joined(texts)}
}

// holders lists the first two instances that have a value.
type holders map[slot][]*graph.Change

func (h holders) note(at slot, c *graph.Change) {
	if at.text != "" && len(h[at]) < 2 {
		h[at] = append(h[at], c)
	}
}

// shift returns the edits that pass a value from one index to another, and the
// instance that gets each one's values. It returns no edits unless some value
// belongs to one instance alone before, and to another alone after.
func (l *list) shift(v *graph.View) (shifted []*graph.AttrChange, successors map[*graph.Change]*graph.Change) {
	if len(l.members) < 2 || !slices.ContainsFunc(l.members, func(m member) bool { return m.Does(report.Update) || m.Does(report.Replace) }) {
		return nil, nil
	}
	had, gets := l.holders(v)
	successors = map[*graph.Change]*graph.Change{}
	for _, m := range l.members {
		for _, e := range m.Edits {
			old, planned := m.slot(e, e.Old), m.slot(e, e.New)
			if e.Form != graph.Known || e.IsExplained() || len(had[planned])+len(gets[old]) == 0 {
				continue
			}
			shifted = append(shifted, e)
			for _, at := range []slot{planned, old} {
				// Keys such as "node-1" may be true names, so they need a rarer value.
				isTelling := match.IsDistinctive(at.text) || !l.isNamed && len(at.text) >= 2 && !match.IsBoolean(at.text)
				if len(had[at]) == 1 && len(gets[at]) == 1 && isTelling {
					successors[had[at][0]] = gets[at][0]
				}
			}
		}
	}
	if len(successors) == 0 {
		return nil, nil
	}
	return shifted, successors
}

// holders lists which instances had each value, and which get it.
func (l *list) holders(v *graph.View) (had, gets holders) {
	had, gets = holders{}, holders{}
	// Only the resources that have an edited instance are asked about.
	isEdited := map[string]bool{}
	for _, m := range l.members {
		if slices.ContainsFunc(m.Edits, func(e *graph.AttrChange) bool { return e.Form == graph.Known }) {
			isEdited[m.rest] = true
		}
	}
	var scratch plan.Scratch
	for _, m := range l.members {
		if !isEdited[m.rest] {
			continue
		}
		edits := m.Edits
		if m.Does(report.Create) || m.Does(report.Delete) {
			scratch.Reset()
			edits = v.Between(m.Change, scratch.Before(m.Entry), scratch.After(m.Entry))
		}
		for _, e := range edits {
			if e.Form == graph.Known {
				had.note(m.slot(e, e.Old), m.Change)
				gets.note(m.slot(e, e.New), m.Change)
			}
		}
	}
	return had, gets
}
