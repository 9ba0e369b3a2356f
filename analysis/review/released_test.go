package review_test

import (
	"path/filepath"
	"slices"
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

func TestReviewsOfTheFirstReleaseKeepEveryStatusAndNote(t *testing.T) {
	for name, want := range map[string]struct {
		approved, rejected int
		hasSource          bool
	}{
		"hidden-edit": {approved: 4}, "locals-and-dynamic": {approved: 14, hasSource: true},
		"renames": {approved: 10, rejected: 7}, "secrets": {approved: 8}, "stateful-knock-on": {approved: 10},
	} {
		c := plantest.Named(t, name)
		input := analysis.Input{Name: "plan.json", Data: c.JSON(t)}
		if want.hasSource {
			input.Source = c.SavedPlan()
		}
		d := open(t, analyze(t, input), filepath.Join(plantest.Root(t), "testdata", "reviews", "first-release", name+".jsonl"), "")
		if p := d.Progress(); p.Approved != want.approved || p.Rejected != want.rejected || p.Pending+p.Carried+p.Stale > 0 {
			t.Errorf("%s: progress is %+v", name, p)
		}
		if slices.ContainsFunc(d.plan.Groups, func(g *report.Group) bool { return len(g.Changes) > 0 && len(d.GroupNotes(g)) == 0 }) || d.OrphanNotes() != nil {
			t.Errorf("%s: a group has lost its note", name)
		}
	}
}

func TestANoteFollowsItsChangesIntoAGroupWithAnotherIdAndTitle(t *testing.T) {
	path := filepath.Join(t.TempDir(), "review.jsonl")
	d := open(t, stack(t), path, ana)
	must(t, d.Approve(d.All(), "Read."))

	regrouped := stack(t)
	group := regrouped.Groups[0]
	group.ID, group.Title = "00000000", "Another title"
	if notes := open(t, regrouped, path, ana).GroupNotes(group); len(notes) != 1 || notes[0].Text != "Read." {
		t.Errorf("the notes are %v", notes)
	}
}
