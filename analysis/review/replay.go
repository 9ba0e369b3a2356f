package review

import (
	"slices"

	"planreview/analysis/report"
)

// replay derives all that is known from the records. Starting afresh each time
// is what makes an undo exact and a merged file no special case.
func (r *Review) replay() {
	for i := range r.index.entries {
		e := &r.index.entries[i]
		e.approvals, e.history, e.place.rejections = e.approvals[:0], e.history[:0], nil
	}
	round, closed := lastRound(withoutUndone(r.log.records))
	standing := r.signed.join(round, closed)
	r.closed, r.overrides = closed, nil
	for _, record := range standing {
		r.index.resolve(record)
		if record.Action == override {
			r.lift(record)
		}
		if record.Action != annotate {
			decide(record)
		}
	}
	r.notes = gatherNotes(standing, r.report, r.index)
	r.judge()
	r.count()
}

// withoutUndone drops each undo, with the record that it takes back.
func withoutUndone(records []*record) []*record {
	type signed struct{ id, by string }
	undone := map[signed]bool{}
	for _, r := range records {
		if r.Action == undo {
			undone[signed{r.Undoes, r.By}] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(records), func(r *record) bool {
		return r.Action == undo || undone[signed{r.ID, r.By}]
	})
}

// decide makes a record its author's latest word on each change that it stamps.
func decide(r *record) {
	for u := range r.Units {
		unit := &r.Units[u]
		word := rejection{r, placeOf(changeRef{Unit: unit.Name}, unit.Unnamed).Unit}
		for i := range unit.Changes {
			s := &unit.Changes[i]
			for _, p := range s.places() {
				// A word on what may be another unit lifts only what was said of that unit.
				p.rejections = slices.DeleteFunc(p.rejections, func(old rejection) bool {
					return old.By == r.By && (p == s.place || old.unit == word.unit)
				})
				if r.Action == reject {
					p.rejections = append(p.rejections, word)
				}
			}
			if s.entry != nil {
				s.entry.hear(&approval{record: r, unit: unit, stamp: s})
			}
		}
	}
}

// hear withdraws the author's earlier approval, and adds the word if it is a new one.
func (e *entry) hear(word *approval) {
	e.approvals = slices.DeleteFunc(e.approvals, func(old *approval) bool { return old.record.By == word.record.By })
	if word.record.Action == approve {
		if e.history = append(e.history, word); !word.record.replaced {
			e.approvals = append(e.approvals, word)
		}
	}
}

// lift removes the rejections that an override names. One that was merged in
// later stands, whatever its date: the override's author never saw it.
func (r *Review) lift(by *record) {
	named := make(map[string]bool, len(by.Lifts))
	for _, id := range by.Lifts {
		named[id] = true
	}
	isLifted := func(old rejection) bool { return named[old.ID] && (!by.doubted || !old.vouched) }
	var authors []string
	var changes []*report.Change
	for _, p := range by.places() {
		if !slices.ContainsFunc(p.rejections, isLifted) {
			continue
		}
		for _, old := range p.rejections {
			if isLifted(old) {
				authors = append(authors, old.By)
			}
		}
		for _, e := range p.entries {
			changes = append(changes, e.change)
		}
		p.rejections = slices.DeleteFunc(p.rejections, isLifted)
	}
	if changes == nil {
		return
	}
	slices.Sort(authors)
	lifting := Override{By: by.By, At: by.At, Lifted: slices.Compact(authors), Changes: changes}
	if by.Note != nil {
		lifting.Reason = by.Note.Text
	}
	r.overrides = append(r.overrides, lifting)
}

func (r *record) places() []*place {
	var places []*place
	for _, unit := range r.Units {
		for i := range unit.Changes {
			places = append(places, unit.Changes[i].places()...)
		}
	}
	return places
}
