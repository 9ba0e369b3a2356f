package effect

import (
	"slices"

	"planreview/analysis/internal/plan"
)

// Scratch is memory for the facts of one change at a time.
type Scratch struct {
	list  []*Fact
	facts []Fact
	steps plan.Path
	texts []plan.Value
}

// reset ends the life of all facts in the scratch.
func (s *Scratch) reset() {
	*s = Scratch{s.list[:0], s.facts[:0], s.steps[:0], s.texts[:0]}
}

// add lists a fact, with a copy of its place.
func (s *Scratch) add(f Fact) {
	if start := len(s.steps); f.Place != nil {
		s.steps = append(s.steps, f.Place...)
		f.Place = slices.Clip(s.steps[start:])
	}
	s.facts = append(s.facts, f)
	s.list = append(s.list, &s.facts[len(s.facts)-1])
}

// addText lists a fact whose value is a text, unless that is empty.
func (s *Scratch) addText(kind Kind, name, text string) {
	if text != "" {
		s.texts = append(s.texts, plan.Value{Kind: plan.String, Text: plan.Text(text)})
		s.add(Fact{Kind: kind, Name: name, New: &s.texts[len(s.texts)-1]})
	}
}
