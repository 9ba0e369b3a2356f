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
		e.approvals, e.place.rejections = e.approvals[:0], nil
	}
	standing := withoutUndone(r.log.records)
	r.overrides = nil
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
		for i := range unit.Changes {
			s := &unit.Changes[i]
			if p := s.place; p != nil {
				p.rejections = slices.DeleteFunc(p.rejections, func(old *record) bool { return old.By == r.By })
				if r.Action == reject {
					p.rejections = append(p.rejections, r)
				}
			}
			if e := s.entry; e != nil {
				e.approvals = slices.DeleteFunc(e.approvals, func(old approval) bool { return old.record.By == r.By })
				if r.Action == approve {
					e.approvals = append(e.approvals, approval{record: r, unit: unit, stamp: s})
				}
			}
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
	isLifted := func(rejection *record) bool { return named[rejection.ID] }
	var authors []string
	var changes []*report.Change
	for _, unit := range by.Units {
		for _, s := range unit.Changes {
			if s.place == nil || !slices.ContainsFunc(s.place.rejections, isLifted) {
				continue
			}
			for _, rejection := range s.place.rejections {
				if isLifted(rejection) {
					authors = append(authors, rejection.By)
				}
			}
			for _, e := range s.place.entries {
				changes = append(changes, e.change)
			}
			s.place.rejections = slices.DeleteFunc(s.place.rejections, isLifted)
		}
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
