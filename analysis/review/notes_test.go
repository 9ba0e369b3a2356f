package review_test

import (
	"strings"
	"testing"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

func TestAGroupShowsItsOwnNotesAndThoseOfItsChanges(t *testing.T) {
	d := open(t, stack(t), "", ana)
	group := d.change(app).Group
	must(t, d.Note(d.pick(group.ID), "On the group."))
	must(t, d.Note(d.pick(app), " On the change.\n"))
	must(t, d.Note(d.pick(app, group.ID), "On both."))
	notes := d.GroupNotes(group)
	if len(notes) != 3 || !notes[0].OnGroup || notes[0].About != group.Title ||
		notes[1].OnGroup || notes[1].About != app || notes[1].Text != "On the change." {
		t.Errorf("the group's notes are %+v", notes)
	}
	if got := d.ChangeNotes(d.change(app)); len(got) != 2 || d.OrphanNotes() != nil {
		t.Errorf("the change's notes are %+v, and the orphans %+v", got, d.OrphanNotes())
	}
	d.expect(app, review.Pending)
}

func TestANoteOutlivesItsGroup(t *testing.T) {
	d := open(t, stack(t), newPath(t), ana)
	group := d.change(app).Group
	must(t, d.Note(d.pick(group.ID), "Keep \x1b[31mthis\xff."))
	must(t, d.Note(d.pick(app), "And this."))
	orphans := open(t, named(t, "empty"), d.Path(), ana).OrphanNotes()
	if len(orphans) != 2 || orphans[0].Text != "Keep \x1b[31mthis\uFFFD." || orphans[0].About != group.Title || orphans[1].About != app {
		t.Errorf("the orphans are %+v", orphans)
	}
}

func TestANoteAnswersOnlyTheFindingsThatWereThere(t *testing.T) {
	d := open(t, stack(t), newPath(t), ana)
	seen, elsewhere := addFinding(d.plan, d.change(app), "Restarts."), addFinding(d.plan, d.change(queue), "Drains.")
	must(t, d.Approve(d.pick(app), "At night."))
	if !d.Answered(seen) || d.Answered(elsewhere) {
		t.Errorf("answered: %v on the change, %v on another", d.Answered(seen), d.Answered(elsewhere))
	}

	for _, test := range []struct {
		story         string
		plan          *report.Report
		rule, message string
		want          bool
	}{
		{"same change, other words", stack(t), "test-rule", "Will restart.", true},
		{"edited change, same words", replanned(t), "test-rule", "Restarts.", false},
		{"edited change, other words", replanned(t), "test-rule", "Restarts twice.", false},
		{"same change, another rule", stack(t), "other-rule", "Restarts.", false},
	} {
		later := open(t, test.plan, d.Path(), ben)
		f := addFinding(test.plan, later.change(app), test.message)
		if f.Rule = test.rule; later.Answered(f) != test.want {
			t.Errorf("%s: answered is %v", test.story, !test.want)
		}
	}
}

func TestAnyNoteAnswersAFindingOnThatVeryPlan(t *testing.T) {
	d := open(t, stack(t), newPath(t), ana)
	incomplete := addFinding(d.plan, nil, "Targeted.")
	must(t, d.Note(d.pick(d.plan.Groups[0].ID), "The rest follows."))
	later := open(t, replanned(t), d.Path(), ana)
	if again := addFinding(later.plan, nil, "Targeted."); !d.Answered(incomplete) || later.Answered(again) {
		t.Errorf("answered: %v in that plan, %v in the next", d.Answered(incomplete), later.Answered(again))
	}
}

func TestASecretInANoteReachesNeitherTheFileNorTheNotes(t *testing.T) {
	d := open(t, stack(t), newPath(t), ana)
	must(t, d.Note(d.pick(password), "Rotated to CANARY-db-password today."))
	if got := d.ChangeNotes(d.change(password))[0].Text; got != "Rotated to (sensitive) today." || strings.Contains(read(t, d.Path()), "CANARY") {
		t.Errorf("the note reads %q, and the file %s", got, read(t, d.Path()))
	}
}
