package ui

import (
	"planreview/analysis/review"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// decisionsAndNotes tells who said what about the row.
func (w *writer) decisionsAndNotes(row *tree.Node) {
	const timeLayout = "2 Jan 15:04"
	for _, d := range w.review.Decisions(row.Changes...) {
		verb := map[review.Status]string{
			review.Approved: "Approved", review.Rejected: "Rejected",
			review.Carried: "Approved in an earlier plan", review.Stale: "Approved before it changed,",
		}[d.Status]
		w.hang(text.Cat(statusGlyph(d.Status), text.Space(1)),
			text.Cat(text.Plain.Text(verb+" by "+w.who(d.By)), text.Muted.Text(", "+d.At.Local().Format(timeLayout))))
	}
	w.needs(row.Changes)
	for _, note := range notesOn(w.review, row) {
		signature := w.who(note.By) + ", " + note.At.Local().Format(timeLayout)
		if len(row.Groups) > 0 && !note.OnGroup {
			signature += ", on " + note.About
		}
		w.paragraphs(text.Plain.Text("✎ "), text.Plain, note.Text)
		w.hang(text.Space(2), text.Muted.Text("— "+signature).Cut(w.width-2))
	}
}

func (w *writer) who(author string) string {
	if author == w.review.Author() {
		return "you"
	}
	return author
}
