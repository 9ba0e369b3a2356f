package review_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

func TestTheNextRunResumesWhereTheLastOneStopped(t *testing.T) {
	path := newPath(t)
	first := open(t, stack(t), path, ana)
	if _, err := os.Stat(path); err == nil {
		t.Error("opening created the file")
	}
	must(t, first.Approve(first.pick(app), ""))
	must(t, first.Reject(first.pick(queue), "Needs a dead-letter queue."))

	next := open(t, stack(t), path, ben)
	next.expect(app, review.Approved)
	next.expect(queue, review.Rejected)
	next.expect(password, review.Pending)
	if p := next.Progress(); p.Changes != 14 || p.ChangesReviewed != 2 || p.Pending != 12 {
		t.Errorf("progress is %+v", p)
	}
	if got := next.Decisions(next.change(app)); !slices.Equal(got, []review.Decision{{Status: review.Approved, By: ana, At: noon()}}) {
		t.Errorf("the decisions are %v", got)
	}
	if notes := next.ChangeNotes(next.change(queue)); len(notes) != 1 || notes[0].Text != "Needs a dead-letter queue." || notes[0].By != ana {
		t.Errorf("the notes are %v", notes)
	}
}

func TestASetIsOnlyAsGoodAsItsWorstChange(t *testing.T) {
	d := open(t, stack(t), "", ana)
	d.expect("module.role", review.Pending)
	must(t, d.Approve(d.pick("module.role.aws_iam_policy.input"), ""))
	d.expect("module.role", review.Partial)
	must(t, d.Approve(d.pick("module.role"), ""))
	d.expect("module.role", review.Approved)
	must(t, d.Reject(d.pick("module.role.aws_iam_policy.input"), ""))
	d.expect("module.role", review.Rejected)
}

func TestAGroupOfReadsGoesByItsAlsoHereRows(t *testing.T) {
	plan := stack(t)
	d := open(t, plan, "", ana)
	reading, policy := d.change("data.aws_iam_policy_document.direct"), d.change("aws_iam_policy.direct")
	withRows := &report.Group{ID: "rows", Changes: []*report.Change{reading}, Also: []*report.Change{policy}}
	onlyReads := &report.Group{ID: "reads", Changes: []*report.Change{reading}}
	owning := &report.Group{ID: "owning", Changes: []*report.Change{d.change(app)}, Also: []*report.Change{d.change(queue)}}
	plan.Groups = []*report.Group{withRows, onlyReads, owning}
	d = open(t, plan, "", ana)

	if err := d.Approve(d.pick("reads"), ""); !errors.Is(err, review.ErrNothingToDo) {
		t.Errorf("approving reads: %v", err)
	}
	must(t, d.Approve(d.pick("rows", "owning"), ""))
	got := []review.Status{d.GroupStatus(withRows), d.GroupStatus(onlyReads), d.GroupStatus(owning), d.Status(reading), d.Status(policy)}
	if want := []review.Status{review.Approved, review.None, review.Approved, review.None, review.Approved}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	d.expect(queue, review.Pending)
	if p := d.Progress(); p.Groups != 2 || p.GroupsReviewed != 2 {
		t.Errorf("progress is %+v", p)
	}
}

func TestOnlyItsAuthorOrAnOverrideLiftsARejection(t *testing.T) {
	path, plan := newPath(t), stack(t)
	a := open(t, plan, path, ana)
	must(t, a.Reject(a.pick(app, queue), ""))

	b := open(t, plan, path, ben)
	expectError(t, b.Reset(b.pick(app), ""), ana, "--override")
	must(t, b.Approve(b.pick(app, queue), ""))
	b.expect(app, review.Rejected)

	must(t, a.Reset(a.pick(app), ""))
	a.expect(app, review.Approved)

	expectError(t, b.Override(b.pick(queue), " "), "reason")
	must(t, b.Override(b.pick(queue), "Agreed by phone."))
	b.expect(queue, review.Pending)
	overrides := open(t, plan, path, ana).Overrides()
	if len(overrides) != 1 || overrides[0].By != ben || overrides[0].Reason != "Agreed by phone." ||
		!slices.Equal(overrides[0].Lifted, []string{ana}) || !slices.Equal(overrides[0].Changes, b.pick(queue).Changes) {
		t.Errorf("the overrides are %+v", overrides)
	}

	must(t, a.Reject(a.pick(queue), ""))
	a.expect(queue, review.Rejected)
}

func TestAnOverrideLeavesARejectionThatItsAuthorHadNotSeen(t *testing.T) {
	path, plan := newPath(t), stack(t)
	a := open(t, plan, path, ana)
	must(t, a.Reject(a.pick(app), ""))
	b, c := open(t, plan, path, ben), open(t, plan, path, "cy@example.com")
	must(t, c.Reject(c.pick(app), ""))
	must(t, b.Override(b.pick(app), "Answered."))
	if got := b.Decisions(b.change(app)); len(got) != 1 || got[0].By != c.Author() || got[0].Status != review.Rejected {
		t.Errorf("the decisions are %v", got)
	}
}

func TestADeposedObjectIsDecidedApartFromTheLiveOne(t *testing.T) {
	d := open(t, named(t, "deposed"), "", ana)
	both := d.pick("aws_s3_bucket.cache").Changes
	must(t, d.Approve(d.pick(selector(both[1])), ""))
	if live, old := d.Status(both[0]), d.Status(both[1]); both[1].Deposed == "" || live != review.Pending || old != review.Approved {
		t.Errorf("the live object is %s, and the deposed one %s", live, old)
	}
}

func TestChangesThatShareAnAddressAreDecidedApart(t *testing.T) {
	plan := stack(t)
	first := open(t, plan, "", ana).change(app)
	twin := *first
	twin.Fingerprint.Sum = "constructed"
	plan.Changes = append(plan.Changes, &twin)

	path := newPath(t)
	must(t, open(t, plan, path, ana).Approve(review.Selection{Changes: []*report.Change{&twin}}, ""))
	slices.Reverse(plan.Changes)
	if d := open(t, plan, path, ana); d.Status(first) != review.Pending || d.Status(&twin) != review.Approved {
		t.Errorf("the first is %s, and its twin %s", d.Status(first), d.Status(&twin))
	}
}

func TestWritingNeedsAnAuthorAndSomethingToSay(t *testing.T) {
	d := open(t, stack(t), "", " ")
	expectError(t, d.Approve(d.pick(app), ""), "--as")
	expectError(t, d.Note(d.pick(app), "\n"), "empty")
	expectError(t, d.Note(review.Selection{}, "Fine."), "nothing is selected")
	d.expect(app, review.Pending)
}

// standing is all that a review shows.
type standing struct {
	Decisions [][]review.Decision
	Notes     [][]review.Note
	Overrides []review.Override
	Progress  review.Progress
}

func (d desk) standing() standing {
	s := standing{Overrides: d.Overrides(), Progress: d.Progress()}
	for _, c := range d.plan.Changes {
		s.Decisions, s.Notes = append(s.Decisions, d.Decisions(c)), append(s.Notes, d.GroupNotes(c.Group))
	}
	return s
}

// actAtRandom does something to a group or a change, and reports whether that
// was recorded.
func (d desk) actAtRandom(random *rand.Rand) bool {
	d.t.Helper()
	c := d.plan.Changes[random.IntN(len(d.plan.Changes))]
	s := []review.Selection{{Changes: []*report.Change{c}}, {Groups: []*report.Group{c.Group}}}[random.IntN(2)]
	actions := []func(review.Selection, string) error{d.Approve, d.Reject, d.Reset, d.Override, d.Note}
	err := actions[random.IntN(len(actions))](s, "Because.")
	if !errors.Is(err, review.ErrNothingToDo) {
		must(d.t, err)
	}
	return err == nil
}

func TestUndoRestoresExactlyWhatWasThere(t *testing.T) {
	path, plan, random := newPath(t), named(t, "hidden-edit"), rand.New(rand.NewPCG(1, 2))
	earlier := open(t, plan, path, ben)
	for range 15 {
		earlier.actAtRandom(random)
	}
	d := open(t, plan, path, ana)
	var history []standing
	for len(history) < 20 {
		if before := d.standing(); d.actAtRandom(random) {
			history = append(history, before)
		}
	}
	for step, want := range slices.Backward(history) {
		_, _, err := d.Undo()
		must(t, err)
		if !reflect.DeepEqual(d.standing(), want) || !reflect.DeepEqual(open(t, plan, path, ana).standing(), want) {
			t.Fatalf("undoing step %d gives %+v, want %+v", step, d.standing(), want)
		}
	}
	if _, _, err := d.Undo(); !errors.Is(err, review.ErrNothingToDo) {
		t.Errorf("undoing another run's action: %v", err)
	}
}

func TestUndoSaysWhatItTookBack(t *testing.T) {
	d := open(t, stack(t), "", ana)
	must(t, d.Approve(d.pick(app, queue), ""))
	if what, s, err := d.Undo(); what != "approval of 2 changes" || len(s.Changes) != 2 || err != nil {
		t.Errorf("got %q, %v, %v", what, s, err)
	}
}
