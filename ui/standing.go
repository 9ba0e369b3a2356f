package ui

import (
	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/tree"
)

// standing is what a row shows of all the changes under it.
type standing struct {
	status review.Status
	// unreviewed counts the changes that are neither approved nor rejected.
	unreviewed int
	noted      bool
	// worst is the gravest finding, or nil.
	worst *report.Finding
	tally report.Tally
}

// standings remembers where rows stand until the review changes, since a row
// may hold ten thousand changes.
type standings struct {
	review   *review.Review
	progress review.Progress
	known    map[*tree.Node]standing
}

func newStandings(rv *review.Review) *standings {
	s := &standings{review: rv}
	s.refresh()
	return s
}

func (s *standings) refresh() {
	s.progress, s.known = s.review.Progress(), map[*tree.Node]standing{}
}

func (s *standings) of(row *tree.Node) standing {
	if known, ok := s.known[row]; ok {
		return known
	}
	changes := selection(row).Stamped()
	found := standing{status: review.None, tally: report.Count(row.Changes), noted: len(notesOn(s.review, row)) > 0}
	if len(changes) > 0 {
		found.status = s.review.StatusOf(changes)
	}
	for _, c := range changes {
		if unreviewed(s.review.Status(c)) {
			found.unreviewed++
		}
	}
	for _, c := range row.Changes {
		if len(c.Findings) > 0 && (found.worst == nil || gravity(c.Findings[0]) > gravity(found.worst)) {
			found.worst = c.Findings[0]
		}
	}
	s.known[row] = found
	return found
}

// selection is what a decision or a note on the row is about. It never reaches
// changes that a search or a filter hides.
func selection(row *tree.Node) review.Selection {
	if row.Whole {
		return review.Selection{Groups: row.Groups}
	}
	return review.Selection{Changes: row.Changes}
}

// notesOn lists the notes on what the row stands for, once each.
func notesOn(rv *review.Review, row *tree.Node) []review.Note {
	var notes []review.Note
	seen := map[review.Note]bool{}
	add := func(more []review.Note) {
		for _, note := range more {
			if !seen[note] {
				seen[note], notes = true, append(notes, note)
			}
		}
	}
	for _, group := range row.Groups {
		add(rv.GroupNotes(group))
	}
	if len(row.Groups) == 0 {
		for _, c := range row.Changes {
			add(rv.ChangeNotes(c))
		}
	}
	return notes
}

func unreviewed(status review.Status) bool {
	return status == review.Pending || status == review.Carried || status == review.Stale
}

func gravity(f *report.Finding) int {
	switch f.Severity {
	case report.High:
		return 2
	case report.Medium:
		return 1
	}
	return 0
}
