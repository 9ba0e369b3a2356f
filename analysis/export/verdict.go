package export

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// verdict says whether the plan may be applied. It agrees with the gate.
func (d document) verdict() (word, reason string) {
	progress, blockers := d.review.Progress(), d.blockers()
	switch {
	case progress.Rejected > 0 && !d.Check.FindingsOnly:
		return "Rejected", report.Plural(progress.Rejected, "change") + " rejected. " + rejectionRule
	case slices.ContainsFunc(d.report.Units, func(unit *report.Unit) bool { return unit.Errored }):
		return "Cannot be applied", "Planning failed, so the changes are partial. Mend the error and plan again."
	case slices.ContainsFunc(d.report.Units, (*report.Unit).IsFlawed):
		return "Cannot be approved", "The text is cut or edited, so changes may be missing. Review the whole plan."
	case slices.ContainsFunc(d.report.Findings, func(f *report.Finding) bool { return f.Forbids && !f.Skipped }):
		return "Forbidden", "A rule of the team forbids a change. No approval or note clears that, only an exception in the team file."
	case d.report.Bundle != nil && !d.Check.FindingsOnly && len(d.review.Blockers(d.Check)) == 0:
		return "Reviewed on a bundle", describeProgress(progress) + " Only the plan itself can pass the gate."
	case d.Check.FindingsOnly && len(blockers) > 0:
		return "Not passed", sentence(blockers[0].Text)
	case d.Check.FindingsOnly:
		return "Passed", "No known high-severity hazard found. Decisions were not checked."
	case slices.ContainsFunc(blockers, lacksApproval):
		return "Not yet approved", describeProgress(progress)
	case len(blockers) > 0:
		return "Not yet approved", sentence(blockers[0].Text)
	case progress.Changes == 0:
		return "Nothing to approve", "No change needs a decision."
	case progress.Carried > 0:
		return "Approved", fmt.Sprintf("%s approved, %d of them in an earlier plan.", report.Plural(progress.Changes, "change"), progress.Carried)
	}
	return "Approved", describeProgress(progress)
}

func lacksApproval(b review.Blocker) bool { return b.Status != "" }

func sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }
