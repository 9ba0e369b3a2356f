package ui

import (
	"slices"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/tree"
)

// standing is what a row shows of all the changes under it.
type standing struct {
	contents
	status review.Status
	// needs is what the team file still asks for, such as "1 of 2".
	needs string
	// unreviewed is set where a change awaits the reviewer's decision.
	unreviewed bool
	noted      bool
}

// contents is the part of a standing that no decision changes.
type contents struct {
	// worst is the gravest finding, or nil.
	worst   *report.Finding
	tally   report.Tally
	dangers []*report.Change
}

// standings remembers where rows stand until the review changes, since a row
// may hold ten thousand changes.
type standings struct {
	review   *review.Review
	progress review.Progress
	known    map[*tree.Node]standing
	contents map[*tree.Node]contents
	heights  map[rowAt]int
}

// rowAt is a row in a list of some width.
type rowAt struct {
	row   *tree.Node
	width int
}

func newStandings(rv *review.Review) *standings {
	s := &standings{review: rv, progress: rv.Progress()}
	s.forget()
	return s
}

// refresh follows a change in the review.
func (s *standings) refresh() {
	s.progress = s.review.Progress()
	clear(s.known)
	clear(s.heights)
}

// forget lets go of rows that are no longer listed.
func (s *standings) forget() {
	s.known, s.contents, s.heights = map[*tree.Node]standing{}, map[*tree.Node]contents{}, map[rowAt]int{}
}

func (s *standings) of(row *tree.Node) standing {
	if known, ok := s.known[row]; ok {
		return known
	}
	found := standing{contents: s.contentsOf(row), noted: len(notesOn(s.review, row)) > 0}
	if row.Whole && len(row.Groups) == 1 {
		found.status = s.review.GroupStatus(row.Groups[0])
	} else {
		found.status = s.review.StatusOf(row.Changes)
	}
	if found.status != review.Approved && found.status != review.None {
		stamped := selection(row).Stamped()
		found.unreviewed, found.needs = slices.ContainsFunc(stamped, s.review.Awaits), needsOf(s.review, stamped)
	}
	s.known[row] = found
	return found
}

func (s *standings) contentsOf(row *tree.Node) contents {
	found, known := s.contents[row]
	if known {
		return found
	}
	found.tally, found.dangers = report.Count(row.Changes), where(row.Changes, tree.MustBeNamed)
	for _, c := range row.Changes {
		if len(c.Findings) > 0 && (found.worst == nil || gravestFirst(c.Findings[0], found.worst) < 0) {
			found.worst = c.Findings[0]
		}
	}
	s.contents[row] = found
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
