package tree

import "planreview/analysis/review"

// Selection is what a decision or a note on the row is about. It never reaches
// changes that a search or a filter hides.
func (n *Node) Selection() review.Selection {
	if n.Whole {
		return review.Selection{Groups: n.Groups}
	}
	return review.Selection{Changes: n.Changes}
}

// Notes lists the notes on what the row stands for, once each.
func (n *Node) Notes(rv *review.Review) []review.Note {
	var notes []review.Note
	seen := map[review.Note]bool{}
	add := func(more []review.Note) {
		for _, note := range more {
			if !seen[note] {
				seen[note], notes = true, append(notes, note)
			}
		}
	}
	for _, group := range n.Groups {
		add(rv.GroupNotes(group))
	}
	if len(n.Groups) == 0 {
		for _, c := range n.Changes {
			add(rv.ChangeNotes(c))
		}
	}
	return notes
}
