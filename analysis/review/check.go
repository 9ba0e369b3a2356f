package review

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
)

// CheckOptions relaxes the gate.
type CheckOptions struct {
	// FindingsOnly ignores decisions and notes, and fails on any high-severity finding.
	FindingsOnly bool
	// AcceptCarried lets carried approvals pass.
	AcceptCarried bool
}

// Blocker is one thing that keeps the gate shut.
type Blocker struct {
	// Status is that of the changes that block. It is empty for a finding or an errored plan.
	Status Status
	// Text says in one sentence what blocks.
	Text string
	// Command clears the blocker. It is quoted for a POSIX shell, and lacks the
	// program's name, --review and the plans: "approve --select 3fa9c1". It is
	// empty where no command of this program helps.
	Command string
	// Key does the same on the screen, or is empty.
	Key string
	// Advice says what else there is to know about clearing it, or is empty.
	Advice string
}

// The screen's keys that clear blockers.
const (
	approveKey = "a"
	confirmKey = "C"
	noteKey    = "c"
)

// Check lists what keeps the gate shut, the gravest first. It passes if that
// is nothing.
func (r *Review) Check(options CheckOptions) []Blocker {
	if options.FindingsOnly {
		return slices.Concat(r.erroredPlans(), r.flawedTexts(), r.highFindings())
	}
	blockers := slices.Concat(r.erroredPlans(), r.flawedTexts(), r.blockersFor(Rejected), r.unanswered(), r.blockersFor(Stale), r.blockersFor(Pending))
	if carried := r.Carried().Changes; carried != nil && !options.AcceptCarried {
		blockers = append(blockers, Blocker{
			Status: Carried, Command: "approve --carried", Key: confirmKey,
			Text:   report.Plural(len(carried), "change") + " carried over unchanged from " + r.earlierPlan(carried),
			Advice: "check --accept-carried lets these pass unconfirmed.",
		})
	}
	return blockers
}

// earlierPlan says so where nothing but the source keeps approvals from standing,
// since nothing else on the screen or in the JSON would show it.
func (r *Review) earlierPlan(carried []*report.Change) string {
	for _, c := range carried {
		if !slices.ContainsFunc(r.index.byChange[c].approvals, func(a approval) bool { return a.unit.Digest == c.Unit.Digest }) {
			return "an earlier plan"
		}
	}
	return "a plan with the same digest, whose source had other code"
}

func (r *Review) erroredPlans() []Blocker {
	var blockers []Blocker
	for _, unit := range r.report.Units {
		if unit.Errored {
			blockers = append(blockers, Blocker{
				Text:   "The " + planName(unit) + " errored, so it is partial and cannot be applied",
				Advice: "No decision clears this. Mend the error that the plan printed, and plan again.",
			})
		}
	}
	return blockers
}

func planName(unit *report.Unit) string {
	if unit.Name == "" {
		return "plan"
	}
	return "plan of " + unit.Name
}

// blockersFor returns one blocker for each group that owns changes of the status.
func (r *Review) blockersFor(status Status) []Blocker {
	var blockers []Blocker
	byGroup := map[*report.Group][]*report.Change{}
	for _, c := range r.having(status, r.report.Changes) {
		byGroup[c.Group] = append(byGroup[c.Group], c)
	}
	for _, group := range slices.Concat(r.report.Groups, r.report.Asides) {
		changes := byGroup[group]
		if changes == nil {
			continue
		}
		b := Blocker{Status: status, Command: "approve" + r.selectArguments(group, changes), Key: approveKey}
		state := "not yet reviewed"
		switch status {
		case Rejected:
			state = "rejected by " + listSome(r.rejecters(changes))
			r.explainLifting(&b, group, changes)
		case Stale:
			state = "changed since approval (" + listSome(r.allDifferences(changes)) + ")"
		default:
		}
		if group.Unit.Name != "" {
			state += ", in " + group.Unit.Name
		}
		b.Text = fmt.Sprintf("%s %s: %s", report.Plural(len(changes), "change"), state, group.Title)
		blockers = append(blockers, b)
	}
	return blockers
}

func (r *Review) explainLifting(b *Blocker, group *report.Group, changes []*report.Change) {
	if slices.Equal(r.rejecters(changes), []string{r.author}) {
		b.Advice = "The rejection is yours. It holds until you approve or reset, or the plan drops the change."
		return
	}
	b.Command, b.Key = "reset --override"+r.selectArguments(group, changes)+" -m REASON", ""
	b.Advice = "Its author lifts a rejection by approving or resetting. An override shows in every export."
}

func (r *Review) allDifferences(changes []*report.Change) []string {
	var all []string
	for _, c := range changes {
		for _, name := range r.Differences(c) {
			all = append(all, strings.Trim(name, "()"))
		}
	}
	return unique(all)
}

// addressesInCommand is as many as a command spells out where a group's id would do.
const addressesInCommand = 10

// selectArguments names some changes of a group. It names the whole group only
// where that cannot lift a rejection of the author's in passing.
func (r *Review) selectArguments(group *report.Group, changes []*report.Change) string {
	isWhole := len(changes) == r.groups[group].total()
	if isWhole || len(changes) > addressesInCommand && !slices.Contains(r.rejecters(group.Changes), r.author) {
		return selecting([]string{group.ID})
	}
	var selectors []string
	for _, c := range changes {
		selectors = append(selectors, selectorOf(c))
	}
	return selecting(selectors)
}

func selecting(selectors []string) string { return repeatFlag("--select", selectors) }

func repeatFlag(flag string, values []string) string {
	var arguments strings.Builder
	for _, value := range unique(values) {
		arguments.WriteString(" " + flag + " " + report.ShellQuote(value))
	}
	return arguments.String()
}
