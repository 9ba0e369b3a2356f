package page

import (
	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/label"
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
		w.hang(text.Cat(label.Status(d.Status), text.Space(1)),
			text.Cat(text.Plain.Text(verb+" by "+w.who(d.By)), text.Muted.Text(", "+d.At.Local().Format(timeLayout))))
	}
	w.needs(row.Changes)
	for _, note := range row.Notes(w.review) {
		signature := w.who(note.By) + ", " + note.At.Local().Format(timeLayout)
		if len(row.Groups) > 0 && !note.OnGroup {
			signature += ", on " + note.About
		}
		w.paragraphs(text.Plain.Text("✎ "), text.Plain, note.Text)
		w.hang(text.Space(2), text.Muted.Text("— "+signature).Cut(w.Width-2))
	}
}

func (w *writer) who(author string) string {
	if author == w.review.Author() {
		return "you"
	}
	return author
}

// needs tells what the team file asks of the changes, or did for them.
func (w *writer) needs(changes []*report.Change) {
	counts, order := map[string]int{}, []string{}
	for _, c := range changes {
		said := w.review.Needs(c)
		if said != "" {
			said = "Approvals: " + said
		} else if c.ApprovedByRule != "" && w.review.Status(c) == review.Approved {
			said = "Approved by the team's rule " + c.ApprovedByRule
		}
		if counts[said]++; counts[said] == 1 && said != "" {
			order = append(order, said)
		}
	}
	for _, said := range order {
		line := text.Plain.Text(said)
		if counts[said] < len(changes) {
			line = text.Cat(line, text.Muted.Text(" ("+report.Plural(counts[said], "change")+")"))
		}
		w.hang(text.Space(2), line)
	}
}
