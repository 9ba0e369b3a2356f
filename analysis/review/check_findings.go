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
	var blockers []Blocker
	for _, alike := range r.blockingFindings(func(f *report.Finding) bool { return firstGroups[f.Unit] != nil && !r.Answered(f) }) {
		var selectors []string
		for _, f := range alike {
			switch {
			case f.Change == nil:
				selectors = append(selectors, firstGroups[f.Unit].ID)
			case f.Change.Subject == report.Drift || len(alike) > addressesInCommand:
				selectors = append(selectors, f.Change.Group.ID)
			default:
				selectors = append(selectors, selectorOf(f.Change))
			}
		}
		blockers = append(blockers, Blocker{
			Text: "No note answers the high-severity finding " + describeFindings(alike), Advice: alike[0].Remedy,
			Command: "note" + selecting(selectors) + " -m REASON", Key: noteKey,
		})
	}
	return blockers
}

// highFindings returns a blocker for each row of high-severity findings.
func (r *Review) highFindings() []Blocker {
	var blockers []Blocker
	for _, alike := range r.blockingFindings(func(*report.Finding) bool { return true }) {
		var skips []string
		for _, f := range alike {
			if f.Change == nil || len(alike) > addressesInCommand {
				skips = append(skips, f.Rule)
			} else {
				skips = append(skips, f.Rule+"="+inUnit(f.Unit.Name, f.Change.Address))
			}
		}
		blockers = append(blockers, Blocker{
			Text: "High-severity finding " + describeFindings(alike), Advice: alike[0].Remedy,
			Command: "check --findings-only" + repeatFlag("--skip-rule", skips),
		})
	}
	return blockers
}

// blockingFindings folds the high-severity findings that block into rows. An
// errored plan blocks by itself, so findings on it would only say so again.
func (r *Review) blockingFindings(blocks func(*report.Finding) bool) [][]*report.Finding {
	var high []*report.Finding
	for _, f := range r.report.Findings {
		if f.Severity == report.High && !f.Skipped && (f.Change != nil || !f.Unit.Errored && !f.Unit.IsFlawed()) && blocks(f) {
			high = append(high, f)
		}
	}
	return report.FoldFindings(high)
}

func describeFindings(alike []*report.Finding) string {
	var places []string
	for _, f := range alike {
		if f.Change != nil {
			places = append(places, selectorOf(f.Change))
		} else {
			places = append(places, "the "+planName(f.Unit))
		}
	}
	return alike[0].Rule + " on " + listSome(unique(places)) + ": " + alike[0].Title
}
