package export

import (
	"bufio"
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// targetsOf parts a unit's changes that need a decision into the approved and the others.
func (d document) targetsOf(changes []*report.Change) (approved, others []*report.Change) {
	for _, c := range changes {
		status := d.review.Status(c)
		isForbidden := slices.ContainsFunc(c.Findings, func(f *report.Finding) bool { return f.Forbids })
		switch {
		case c.Subject != report.Resource || status == review.None:
		case !isForbidden && (status == review.Approved || status == review.Carried && d.Check.AcceptCarried):
			approved = append(approved, c)
		default:
			others = append(others, c)
		}
	}
	return approved, others
}

func (d document) changesByUnit() [][]*report.Change {
	return partition(d.report.Changes, func(c *report.Change) *report.Unit { return c.Unit })
}

// writeTargets writes one flag on each line. With no flag Terraform would apply
// everything, so a comment then stands in their place, which it refuses.
func writeTargets(out *bufio.Writer, d document) error {
	l, isEmpty := lines{out}, true
	for _, changes := range d.changesByUnit() {
		approved, _ := d.targetsOf(changes)
		if d.hasSeveralUnits() && len(approved) > 0 {
			l.line(0, "# ", changes[0].Unit.Name)
		}
		written := map[string]bool{"": true}
		for _, c := range approved {
			// Terraform wants both ends of a move.
			for _, address := range []string{c.MovedFrom, c.Address} {
				if !written[address] {
					l.line(0, "-target='", strings.ReplaceAll(address, "'", `'\''`), "'")
				}
				written[address], isEmpty = true, false
			}
		}
	}
	if isEmpty {
		l.line(0, "# No change is approved.")
	}
	return nil
}

func warnOfTargets(d document) (warnings []string) {
	hasTargets := false
	for _, changes := range d.changesByUnit() {
		if approved, others := d.targetsOf(changes); len(approved) > 0 {
			warnings, hasTargets = append(warnings, d.warnOfUnitTargets(approved, others)...), true
		}
	}
	if !hasTargets {
		return []string{"no change is approved, so there is nothing to target"}
	}
	return warnings
}

func (d document) warnOfUnitTargets(approved, others []*report.Change) (warnings []string) {
	unit, isUnapproved := approved[0].Unit, map[*report.Change]bool{}
	if state := unitState(unit); state != "" {
		warnings = append(warnings, join(" of ", "the plan", unit.Name)+" is "+state+", so it may lack changes that these targets would make")
	}
	for _, c := range approved {
		if slices.ContainsFunc(c.Findings, d.review.AwaitsNote) {
			warnings = append(warnings, qualified(c)+" is approved, but no note answers its high-severity finding")
		}
	}
	for _, c := range others {
		if isUnapproved[c] = true; c.MovedFrom != "" {
			warnings = append(warnings, qualified(c)+" is moved and not approved, and Terraform refuses targets that leave out a move")
		}
	}
	var pulled []report.Prerequisite
	isWhole := false
	if unit.PulledIn != nil {
		pulled, isWhole = unit.PulledIn(approved)
	}
	for _, p := range pulled {
		if isUnapproved[p.Change] {
			delete(isUnapproved, p.Change)
			warnings = append(warnings, "Terraform would pull in "+p.Change.Action.Symbol()+" "+qualified(p.Change)+", which is not approved, along with "+p.Of.Label())
		}
	}
	if !isWhole && len(isUnapproved) > 0 {
		warnings = append(warnings, "only the saved plan or --source shows every dependency, so Terraform may pull in more of "+
			"what is not approved: plan with these flags, and run planreview check on that plan")
	}
	return warnings
}
