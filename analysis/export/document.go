package export

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// document is what a format writes: a report, and where its review stands.
type document struct {
	Options
	report *report.Report
	review *review.Review
	asides map[*report.Group]bool
}

func newDocument(r *report.Report, rv *review.Review, options Options) document {
	asides := make(map[*report.Group]bool, len(r.Asides))
	for _, group := range r.Asides {
		asides[group] = true
	}
	return document{options, r, rv, asides}
}

func (d document) warnings() []string { return slices.Concat(d.report.Warnings, d.review.Warnings()) }

func (d document) blockers() []review.Blocker { return d.review.Check(review.CheckOptions{}) }

func (d document) decisions(g *report.Group) []review.Decision {
	return d.review.Decisions(review.Selection{Groups: []*report.Group{g}}.Stamped()...)
}

func (d document) hasSeveralUnits() bool { return len(d.report.Units) > 1 }

func (d document) sourceWouldHelp() bool {
	return slices.ContainsFunc(d.report.Units, func(unit *report.Unit) bool { return unit.SourceWouldHelp })
}

// verdict says whether the plan may be applied. It agrees with the gate.
func (d document) verdict() (word, reason string) {
	progress := d.review.Progress()
	switch {
	case progress.Rejected > 0:
		return "Rejected", report.Plural(progress.Rejected, "change") + " rejected. " + rejectionRule
	case slices.ContainsFunc(d.report.Units, func(unit *report.Unit) bool { return unit.Errored }):
		return "Cannot be applied", "Planning failed, so the changes are partial. Mend the error and plan again."
	case slices.ContainsFunc(d.report.Units, (*report.Unit).IsFlawed):
		return "Cannot be approved", "The text is cut or edited, so changes may be missing. Review the whole plan."
	case progress.Approved < progress.Changes:
		return "Not yet approved", describeProgress(progress)
	case len(d.blockers()) > 0:
		return "Not yet approved", "A high-severity finding still needs a note that answers it."
	case progress.Changes == 0:
		return "Nothing to approve", "No change needs a decision."
	}
	return "Approved", describeProgress(progress)
}

const rejectionRule = "A rejection blocks the whole plan: Terraform applies all of it or none."

func describeProgress(p review.Progress) string {
	text := fmt.Sprintf("%d of %s reviewed, %d of %s approved.",
		p.GroupsReviewed, report.Plural(p.Groups, "group"), p.Approved, report.Plural(p.Changes, "change"))
	if p.Carried > 0 {
		text += fmt.Sprintf(" %d carried from an earlier plan, to be confirmed.", p.Carried)
	}
	if p.Stale > 0 {
		text += fmt.Sprintf(" %d stale: changed since approval.", p.Stale)
	}
	return text
}

// describeStatus words a status so that it needs no manual.
func describeStatus(status review.Status) string {
	switch status {
	case review.Pending:
		return "not reviewed"
	case review.Partial:
		return "approved in part"
	case review.Carried:
		return "approved in an earlier plan, not yet confirmed"
	case review.Stale:
		return "stale: changed since approval"
	case review.None:
		return "needs no decision"
	default:
		return string(status)
	}
}

// ownStatus words a change's status, where it says more than its group's.
func (d document) ownStatus(c *report.Change) string {
	status := d.review.Status(c)
	if status == review.Stale {
		return describeStatus(status) + labelled(", in ", strings.Join(d.review.Differences(c), ", "))
	}
	if status == review.None || status == d.review.GroupStatus(c.Group) {
		return ""
	}
	return describeStatus(status)
}

func describeDecision(decision review.Decision) string {
	switch decision.Status {
	case review.Rejected:
		return "Rejected by " + signature(decision.By, decision.At)
	case review.Carried:
		return "Approved in an earlier plan by " + signature(decision.By, decision.At)
	case review.Stale:
		return "Approved, before it changed, by " + signature(decision.By, decision.At)
	default:
		return "Approved by " + signature(decision.By, decision.At)
	}
}

func describeOverride(override review.Override) string {
	return fmt.Sprintf("%s lifted the rejection by %s of %s",
		signature(override.By, override.At), strings.Join(override.Lifted, ", "), report.Plural(len(override.Changes), "change"))
}

// describeNote says who wrote a note, and on what unless that is plain.
func describeNote(note review.Note, orphaned bool) string {
	text := "Note by " + signature(note.By, note.At)
	if orphaned || !note.OnGroup {
		text += labelled(" on ", note.About)
	}
	return text
}

func signature(by string, at time.Time) string {
	return by + at.UTC().Format(" (2006-01-02 15:04 UTC)")
}

// describeFindings grades findings that are alike, and says what became of them.
func (d document) describeFindings(alike []*report.Finding) string {
	first, answered := alike[0], 0
	for _, f := range alike {
		if d.review.Answered(f) {
			answered++
		}
	}
	grade := fmt.Sprintf("%s severity, %s, %s", first.Severity, first.Kind, first.Confidence)
	switch {
	case first.Skipped:
		return grade + "; skipped"
	case answered == len(alike):
		return grade + "; answered by a note"
	case answered > 0:
		return fmt.Sprintf("%s; %d of %d answered by a note", grade, answered, len(alike))
	}
	return grade
}
