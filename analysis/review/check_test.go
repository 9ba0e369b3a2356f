package review_test

import (
	"slices"
	"strings"
	"testing"

	"planreview/analysis/review"
)

// obey does what a blocker's command says. The tests' selectors hold no spaces.
func (d desk) obey(command string) {
	d.t.Helper()
	words := strings.Fields(strings.ReplaceAll(command, "'", ""))
	s := d.Carried()
	if selected := slices.Index(words, "--select"); selected >= 0 {
		s = d.pick(slices.DeleteFunc(words[selected:], func(word string) bool { return word[0] == '-' || word == "REASON" })...)
	}
	actions := map[string]func(review.Selection, string) error{"approve": d.Approve, "note": d.Note, "reset": d.Override}
	reason := ""
	if strings.HasSuffix(command, " -m REASON") {
		reason = "Because."
	}
	must(d.t, actions[words[0]](s, reason))
}

func TestEachBlockersCommandClearsIt(t *testing.T) {
	first := open(t, stack(t), newPath(t), ben)
	must(t, first.Approve(first.pick(app, queue), ""))
	must(t, first.Reject(first.pick(`module.document["blue"]`), ""))
	d := open(t, replanned(t), first.Path(), ana)
	addFinding(d.plan, d.change("aws_iam_policy.each"), "Grants more.")
	addFinding(d.plan, nil, "Targeted.")

	var order []review.Status
	for _, b := range d.Check(review.CheckOptions{}) {
		order = append(order, b.Status)
	}
	if want := []review.Status{review.Rejected, "", review.Stale, review.Pending, review.Carried}; !slices.Equal(slices.Compact(order), want) {
		t.Errorf("the blockers are %v, want %v", order, want)
	}
	// What an override lifts is then pending, so it takes two rounds.
	for range 2 {
		for _, b := range d.Check(review.CheckOptions{}) {
			d.obey(b.Command)
		}
	}
	if left := d.Check(review.CheckOptions{}); len(left) > 0 {
		t.Errorf("still blocked by %+v", left)
	}
}

func TestNoCommandForPendingChangesLiftsOnesOwnRejection(t *testing.T) {
	d := open(t, named(t, "deep-cascade"), "", ana)
	rejected := selector(d.pick(d.plan.Groups[0].ID).Stamped()[0])
	must(t, d.Reject(d.pick(rejected), ""))
	for _, b := range d.Check(review.CheckOptions{}) {
		if b.Status == review.Pending {
			d.obey(b.Command)
		}
	}
	if d.expect(rejected, review.Rejected); d.Progress().Pending > 0 {
		t.Errorf("progress is %+v", d.Progress())
	}
}

func TestTheGateOnPlansWithNothingToApprove(t *testing.T) {
	for name, passes := range map[string]bool{"empty": true, "refresh-only": true, "errored": false} {
		d := open(t, named(t, name), "", ana)
		addFinding(d.plan, nil, "Targeted.")
		if len(d.All().Stamped()) > 0 {
			must(t, d.Approve(d.All(), "Seen."))
		}
		if blockers := d.Check(review.CheckOptions{}); (len(blockers) == 0) != passes {
			t.Errorf("%s is blocked by %+v", name, blockers)
		}
		if blockers := d.Check(review.CheckOptions{FindingsOnly: true}); len(blockers) != 1 {
			t.Errorf("by its findings only, %s is blocked by %+v", name, blockers)
		}
	}
}

func TestFindingsOnlyIgnoresDecisionsAndNotesButNotSkips(t *testing.T) {
	d, only := open(t, stack(t), "", ana), review.CheckOptions{FindingsOnly: true}
	if blockers := d.Check(only); len(blockers) > 0 {
		t.Errorf("blocked by %+v", blockers)
	}
	f := addFinding(d.plan, d.change("aws_iam_policy.each"), "Grants more.")
	must(t, d.Note(d.All(), "Seen."))
	const want = `check --findings-only --skip-rule 'test-rule=aws_iam_policy.each["only"]'`
	if blockers := d.Check(only); len(blockers) != 1 || blockers[0].Command != want {
		t.Errorf("blocked by %+v", blockers)
	}
	if f.Skipped = true; len(d.Check(only)) > 0 {
		t.Error("a skipped finding blocks")
	}
}
