package cause

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// byCountedValue explains an element that joins or leaves a list by the counted
// instance that comes or goes with that value, where one local names them both.
func (s *Search) byCountedValue() {
	var counted map[string]*edit
	for e := range s.open(known) {
		if e.doubtful || !e.isElement() || len(e.old)+len(e.new) != 1 {
			continue
		}
		if counted == nil {
			counted = s.countedValues()
		}
		el := e.element()
		instance := counted[el.value]
		if instance == nil || instance.node.does(report.Create) != el.added {
			continue
		}
		if from := s.sourcesOf(e); from.Opaque || from.shares(s.sourcesOf(instance)) {
			e.startAt(instance.root(), "equal value", report.Likely, e.attribute()+" lists a value that comes or goes with "+e.node.name(instance.node))
		}
	}
}

// countedValues lists the instances that a count adds or drops by their names:
// the identifying strings that the block's other instances do not have.
func (s *Search) countedValues() map[string]*edit {
	counted, common := map[string]*edit{}, map[*plan.Block][]string{}
	for e := range s.rooted(report.CauseVariable, report.CauseAdded, report.CauseRemoved) {
		n := e.node
		if _, isCounted := n.address().Key.Index(); e.form != whole || !isCounted || !s.existed(n) {
			continue
		}
		if _, ok := common[n.Block]; !ok {
			common[n.Block] = s.remainingValues(n.Block)
		}
		// With no instance left to compare with, no value is seen to be a name.
		if len(common[n.Block]) == 0 {
			continue
		}
		for _, text := range slices.Concat(texts(n.Entry.Before()), texts(n.Entry.After())) {
			if isIdentifying(text) && !slices.Contains(common[n.Block], text) {
				counted[text] = e
			}
		}
	}
	return counted
}

// remainingValues returns the planned scalars of a few objects that a block keeps.
func (s *Search) remainingValues(block *plan.Block) []string {
	var values []string
	for _, entry := range s.state.instances[block] {
		values = append(values, texts(entry.After())...)
	}
	return values
}
