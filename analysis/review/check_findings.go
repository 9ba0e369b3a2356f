package review

import (
	"slices"

	"planreview/analysis/report"
)

// unanswered returns a blocker for each row of high-severity findings that no
// note answers. Those on a plan without changes block nothing.
func (r *Review) unanswered() []Blocker {
	firstGroups := map[*report.Unit]*report.Group{}
	for _, group := range slices.Backward(r.report.Groups) {
		firstGroups[group.Unit] = group
	}
	blockers := r.findingBlockers(func(f *report.Finding) bool { return firstGroups[f.Unit] != nil && !r.Answered(f) })
	for i := range blockers {
		b := &blockers[i]
		var selectors []string
		for _, f := range b.Findings {
			switch {
			case f.Change == nil:
				selectors = append(selectors, firstGroups[f.Unit].ID)
			case f.Change.Subject == report.Drift || len(b.Findings) > addressesInCommand:
				selectors = append(selectors, f.Change.Group.ID)
			default:
				selectors = append(selectors, selectorOf(f.Change))
			}
		}
		b.Text = "No note answers the high-severity finding " + b.Text
		b.Command, b.Key = "note"+selecting(selectors)+" -m REASON", noteKey
	}
	return blockers
}

// highFindings returns a blocker for each row of high-severity findings.
func (r *Review) highFindings() []Blocker {
	blockers := r.findingBlockers(func(*report.Finding) bool { return true })
	for i := range blockers {
		b := &blockers[i]
		var skips []string
		for _, f := range b.Findings {
			if f.Change == nil || len(b.Findings) > addressesInCommand {
				skips = append(skips, f.Rule)
			} else {
				skips = append(skips, f.Rule+"="+inUnit(f.Unit.Name, f.Change.Address))
			}
		}
		b.Text = "High-severity finding " + b.Text
		b.Command = "check --findings-only" + repeatFlag("--skip-rule", skips)
	}
	return blockers
}

// findingBlockers folds the high-severity findings that block into rows. An
// errored plan blocks by itself, so findings on it would only say so again.
func (r *Review) findingBlockers(blocks func(*report.Finding) bool) []Blocker {
	var high []*report.Finding
	for _, f := range r.report.Findings {
		if f.Severity == report.High && !f.Skipped && (f.Change != nil || !f.Unit.Errored) && blocks(f) {
			high = append(high, f)
		}
	}
	var blockers []Blocker
	for _, alike := range report.FoldFindings(high) {
		b := Blocker{Findings: alike, Advice: alike[0].Remedy}
		var places []string
		for _, f := range alike {
			if f.Change != nil {
				b.Changes = append(b.Changes, f.Change)
				places = append(places, selectorOf(f.Change))
			} else {
				places = append(places, "the "+planName(f.Unit))
			}
		}
		b.Changes = unique(b.Changes)
		b.Text = alike[0].Rule + " on " + listSome(unique(places)) + ": " + alike[0].Title
		blockers = append(blockers, b)
	}
	return blockers
}
