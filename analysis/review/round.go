package review

import (
	"errors"
	"fmt"
	"slices"
)

// Close records that the plan was applied, which ends the round: nothing before
// counts any more. It fails unless the plan passes the gate.
func (r *Review) Close(acceptCarried bool) error {
	if blockers := r.Check(CheckOptions{AcceptCarried: acceptCarried}); len(blockers) > 0 {
		return fmt.Errorf("the round stays open, since the plan does not pass: %s", blockers[0].Text)
	}
	applied := &record{Action: closing}
	for _, unit := range r.report.Units {
		applied.Units = append(applied.Units, unitRecord{Name: validText(unit.Name), Digest: unit.Digest})
	}
	return r.save(applied)
}

// GiveUp ends a round whose plan was not applied. The next round's exports give
// the reason, since rejections end with it.
func (r *Review) GiveUp(reason string) error {
	note := r.noteOn(Selection{}, reason)
	if note == nil {
		return errors.New("giving up a round needs a reason, which the exports show: give it with -m")
	}
	return r.save(&record{Action: closing, Note: note})
}

// lastRound returns the records after the last close, and that close or nil.
func lastRound(records []*record) (round []*record, closed *record) {
	for i, record := range slices.Backward(records) {
		if record.Action == closing {
			return records[i+1:], record
		}
	}
	return records, nil
}
