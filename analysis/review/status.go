package review

import (
	"cmp"
	"slices"
	"time"

	"planreview/analysis/report"
)

// Status says where a change, or a set of changes, stands.
type Status string

// The statuses.
const (
	Pending  Status = "pending"
	Approved Status = "approved"
	Rejected Status = "rejected"
	// Carried was approved exactly as it is, but in a different plan.
	Carried Status = "carried"
	// Stale was approved, and has changed since.
	Stale Status = "stale"
	// None needs no decision.
	None Status = "none"
	// Partial is a set that is approved or carried in part, and otherwise pending,
	// or a change with only some of the approvals that the team file asks for.
	Partial Status = "partial"
)

// Status is the status of one of the report's changes. It is a map lookup.
func (r *Review) Status(c *report.Change) Status {
	if e := r.index.byChange[c]; e != nil {
		return e.status
	}
	return None
}

// StatusOf is the status of a set of changes: rejected or stale if any is, and
// approved only if all are. It is one lookup for each.
func (r *Review) StatusOf(changes []*report.Change) Status { return r.tally(changes).status() }

// GroupStatus is the status of the changes that a decision on the group stamps.
// It is a map lookup.
func (r *Review) GroupStatus(g *report.Group) Status { return r.groups[g].status() }

// Progress counts what needs a decision. Reviewed means approved or rejected.
type Progress struct {
	Groups, GroupsReviewed   int
	Changes, ChangesReviewed int
	// These add up to Changes.
	Pending, Approved, Rejected, Carried, Stale, Partial int
	// Awaiting counts the changes that [Review.Awaits], and Confirmable those that
	// [Review.Carried] selects.
	Awaiting, Confirmable int
}

// Progress says how far the review has come.
func (r *Review) Progress() Progress { return r.progress }

// Decision is what one author's latest word on some changes amounts to now.
type Decision struct {
	// Status is Approved, Carried, Stale or Rejected.
	Status Status
	By     string
	At     time.Time
}

// Decisions lists who decided what on the changes: one entry for each author
// and status, with its latest time, the earliest first.
func (r *Review) Decisions(changes ...*report.Change) []Decision {
	var decisions []Decision
	add := func(status Status, by *record) {
		at := slices.IndexFunc(decisions, func(d Decision) bool { return d.Status == status && d.By == by.By })
		if at < 0 {
			decisions = append(decisions, Decision{status, by.By, by.At})
		} else if by.At.After(decisions[at].At) {
			decisions[at].At = by.At
		}
	}
	for _, c := range changes {
		if e := r.index.byChange[c]; e != nil && e.status != None {
			for _, a := range e.approvals {
				add(a.status, a.record)
			}
			for _, rejection := range e.place.rejections {
				add(Rejected, rejection.record)
			}
		}
	}
	slices.SortFunc(decisions, func(a, b Decision) int {
		return cmp.Or(a.At.Compare(b.At), cmp.Compare(a.By, b.By), cmp.Compare(a.Status, b.Status))
	})
	return decisions
}

// tally counts the changes that need a decision.
type tally struct{ pending, approved, rejected, carried, stale, partial int }

func (r *Review) tally(changes []*report.Change) tally {
	var t tally
	for _, c := range changes {
		switch r.Status(c) {
		case Pending:
			t.pending++
		case Approved:
			t.approved++
		case Rejected:
			t.rejected++
		case Carried:
			t.carried++
		case Stale:
			t.stale++
		case Partial:
			t.partial++
		case None:
		}
	}
	return t
}

func (t tally) reviewed() int { return t.approved + t.rejected }

func (t tally) total() int { return t.reviewed() + t.pending + t.carried + t.stale + t.partial }

func (t tally) status() Status {
	switch {
	case t.total() == 0:
		return None
	case t.rejected > 0:
		return Rejected
	case t.stale > 0:
		return Stale
	case t.pending == t.total():
		return Pending
	case t.pending > 0, t.partial > 0:
		return Partial
	case t.carried > 0:
		return Carried
	}
	return Approved
}

// count derives what a screen asks for in every frame.
func (r *Review) count() {
	all := r.tally(r.report.Changes)
	r.progress = Progress{
		Changes: all.total(), ChangesReviewed: all.reviewed(),
		Pending: all.pending, Approved: all.approved, Rejected: all.rejected, Carried: all.carried, Stale: all.stale, Partial: all.partial,
		Confirmable: len(r.Carried().Changes),
	}
	for _, c := range r.report.Changes {
		if r.Awaits(c) {
			r.progress.Awaiting++
		}
	}
	r.groups = make(map[*report.Group]tally, len(r.report.Groups))
	// The same cause in many units counts once.
	for _, family := range report.Families(r.report.Groups) {
		total, reviewed := 0, 0
		for _, group := range family {
			t := r.tally(standsFor(group))
			r.groups[group], total, reviewed = t, total+t.total(), reviewed+t.reviewed()
		}
		if total > 0 {
			r.progress.Groups++
			if reviewed == total {
				r.progress.GroupsReviewed++
			}
		}
	}
}
