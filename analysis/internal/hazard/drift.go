package hazard

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/report"
)

// Drift judges what was changed outside Terraform by the rules that judge
// the plan's own changes. The drift must have been described.
func (j Judge) Drift() (findings []*report.Finding) {
	p := j.plan
	for drift := range p.Drifted() {
		for _, r := range rules {
			if !r.JudgesDrift {
				continue
			}
			if finding := r.OnChange(drift); finding != nil {
				tellSequel(r, drift, finding)
				findings = append(findings, sign(p, r, drift.Owns(finding)))
			}
		}
	}
	return findings
}

// tellSequel says what the plan does about the drift. It undoes it if the rule
// finds nothing between the saved object and the planned one.
func tellSequel(r rule.Rule, drift *rule.Change, finding *report.Finding) {
	outcome, remedy := "This plan does not undo it.", "Find out who did it. Undo it by hand or in the code, or say in a note why it stays."
	const undone = "Find out who did it and why, and what came of it meanwhile."
	switch sequel := drift.Sequel(); {
	case sequel == nil || !sequel.Writes() && !sequel.Destroys():
	case !sequel.Writes():
		outcome, remedy = "This plan destroys the object.", undone
	case drift.Destroys():
		outcome, remedy = "This plan creates a new one.", undone
	case sequel.After().Get(finding.Attribute).HasUnknown():
		outcome = "Whether this plan undoes it is known only after the apply."
	case r.OnChange(drift.Through(sequel)) == nil:
		outcome, remedy = "This plan undoes it.", undone
		finding.Undone = true
	}
	finding.Title = "Drift: " + finding.Title
	finding.Message += " This was done outside Terraform. " + outcome
	finding.Remedy, finding.Paste, finding.Source = remedy, "", nil
}
