package analysis

import (
	"time"

	"planreview/analysis/internal/team"
	"planreview/analysis/report"
)

// TeamFile is a team's rules, as .planreview.hcl has them.
type TeamFile struct {
	// Name is what messages call the file.
	Name string
	Data []byte
	// Today decides which exceptions have expired. It defaults to the present.
	Today time.Time
}

// teamRules is a team file in one run. Without a file, it does nothing.
type teamRules struct {
	file  *team.File
	today time.Time
	// review is the review's name, by which the file knows a lone plan.
	review string
}

func readTeamRules(options Options) (rules teamRules, err error) {
	if options.Team == nil {
		return rules, nil
	}
	if rules.today, rules.review = options.Team.Today, options.Name; rules.today.IsZero() {
		rules.today = time.Now()
	}
	rules.file, err = team.Parse(options.Team.Name, options.Team.Data, RuleNames())
	return rules, err
}

// nameOf is empty for a unit whose name is not known.
func (t teamRules) nameOf(unit *report.Unit) string {
	switch {
	case unit.Unnamed:
		return ""
	case unit.Name == "":
		return t.review
	}
	return unit.Name
}

func (t teamRules) judge(u *unit) {
	if t.file != nil {
		u.findings = t.file.Judge(u.prepared, t.nameOf(u.shown), u.findings)
		t.file.Except(u.findings, t.nameOf(u.shown), t.today)
	}
}

func (t teamRules) describe(r *report.Report) {
	if t.file != nil {
		t.file.Describe(r, t.nameOf, t.today)
	}
}
