package review_test

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"planreview/analysis"
	"planreview/analysis/export"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
	"planreview/analysis/review"
)

// pullRequest is comments as gh prints them.
type pullRequest []map[string]any

func (p *pullRequest) post(login, body string) map[string]any {
	*p = append(*p, map[string]any{
		"author": map[string]string{"login": login}, "authorAssociation": "MEMBER", "body": body,
		"createdAt": noon().Add(-time.Hour), "includesCreatedEdit": false,
	})
	return (*p)[len(*p)-1]
}

func (p *pullRequest) open(plan *report.Report, path string) (*review.Review, error) {
	data, _ := json.Marshal(map[string]any{"comments": p})
	return review.Open(plan, review.Options{Path: path, Proposers: []string{"dev"}, Comments: &review.Comments{Name: "c.json", Data: data, Alone: true}})
}

func (p *pullRequest) gate(t testing.TB, plan *report.Report) desk {
	t.Helper()
	r, err := p.open(plan, "")
	must(t, err)
	return desk{r, t, plan}
}

func (d desk) signOff() string {
	d.t.Helper()
	var note strings.Builder
	must(d.t, export.Write(&note, "markdown", d.plan, d.Review, export.Options{SignOff: true, Diffs: true}))
	return note.String()
}

func (d desk) expectPass() {
	d.t.Helper()
	if blockers := d.Check(review.CheckOptions{}); len(blockers) > 0 {
		d.t.Errorf("blocked by %.500v", fmt.Sprint(blockers))
	}
}

func bundleOf(t testing.TB, plan *report.Report) *report.Report {
	t.Helper()
	var data bytes.Buffer
	must(t, export.Bundle(&data, plan))
	r, err := analysis.Analyze([]analysis.Input{{Name: "review.bundle", Data: data.Bytes()}}, analysis.Options{})
	must(t, err)
	return r
}

func approved(t testing.TB, plan *report.Report) desk {
	t.Helper()
	d := open(t, plan, newPath(t), ana)
	must(t, d.Approve(d.All(), "Read."))
	return d
}

func TestASignOffOnABundleHoldsForItsPlanAndNoOther(t *testing.T) {
	var pr pullRequest
	d := approved(t, bundleOf(t, stack(t)))
	d.expectBlocker(review.CheckOptions{}, "never passes")
	pr.post("ana", strings.ReplaceAll("LGTM\n\n"+d.signOff()+"\nThanks!", "\n", "\r\n"))
	gate := pr.gate(t, stack(t))
	if gate.expectPass(); gate.Decisions(gate.plan.Changes...)[0].By != "ana" || gate.GroupNotes(gate.plan.Groups[0])[0].By != "ana" {
		t.Errorf("the decisions are %v", gate.Decisions(gate.plan.Changes...))
	}
	rotated := planOf(t, bytes.ReplaceAll(plantest.Reviewed(t).JSON(t), []byte("CANARY-db-password"), []byte("CANARY-another-one")))
	pr.gate(t, rotated).expect(password, review.Stale)
	open(t, bundleOf(t, rotated), d.Path(), ana).expect(password, review.Stale)

	// After a second push, the reviewer's own file tells what is left to do.
	d = open(t, bundleOf(t, replanned(t)), d.Path(), ana)
	if want := pr.gate(t, replanned(t)).Progress(); d.Progress().Stale != want.Stale || d.Progress().Carried != want.Carried || want.Stale*want.Carried == 0 {
		t.Errorf("the reviewer sees %+v, and the gate %+v", d.Progress(), want)
	}
	must(t, d.Approve(d.pick(app), ""))
	pr.post("ana", d.signOff())
	pr.gate(t, replanned(t)).expect(queue, review.Carried)
	must(t, d.Approve(d.All(), ""))
	pr.post("ana", d.signOff())
	gate = pr.gate(t, replanned(t))
	if gate.expectPass(); len(gate.GroupNotes(gate.change(app).Group)) != 1 {
		t.Errorf("after three sign-offs, the notes are %v", gate.GroupNotes(gate.change(app).Group))
	}
}

func TestSignOffsOfManyUnitsWithSecretsHold(t *testing.T) {
	for _, n := range []int{6, 65} {
		inputs := make([]analysis.Input, n)
		for i := range inputs {
			entry := plantest.Entry{Before: `{"key": "old-secret"}`, After: `{"key": "new-secret"}`, AfterSensitive: `{"key": true}`}
			inputs[i] = analysis.Input{Unit: fmt.Sprint("unit", i), Data: plantest.Constructed{Entries: []plantest.Entry{entry}}.JSON()}
		}
		var pr pullRequest
		pr.post("ana", approved(t, bundleOf(t, analyze(t, inputs...))).signOff())
		pr.gate(t, analyze(t, inputs...)).expectPass()
	}
}

func TestOneUnitOfAPooledBundleIsApprovedUntilAnySecretChanges(t *testing.T) {
	planned := func(lastSecret string) *report.Report {
		inputs := make([]analysis.Input, 65)
		for i := range inputs {
			entry := plantest.Entry{Before: `{"key": "old-secret"}`, After: `{"key": "new-secret"}`, AfterSensitive: `{"key": true}`}
			if i == len(inputs)-1 {
				entry.After = fmt.Sprintf(`{"key": %q}`, lastSecret)
			}
			inputs[i] = analysis.Input{Unit: fmt.Sprint("unit", i), Data: plantest.Constructed{Entries: []plantest.Entry{entry}}.JSON()}
		}
		return analyze(t, inputs...)
	}
	bundle := bundleOf(t, planned("one-secret"))
	if !bundle.Bundle.IsPooled || len(bundle.Bundle.Hashes) > 8 {
		t.Fatalf("the bundle has %d slow hashes", len(bundle.Bundle.Hashes))
	}
	d := open(t, bundle, newPath(t), ana)
	must(t, d.Approve(review.Selection{Changes: bundle.Changes[:1]}, ""))
	var pr pullRequest
	pr.post("ana", d.signOff())
	for secret, want := range map[string]review.Status{"one-secret": review.Approved, "other-secret": review.Stale} {
		r := planned(secret)
		if got := pr.gate(t, r).Status(r.Changes[0]); got != want {
			t.Errorf("with %s, the change is %s, want %s", secret, got, want)
		}
	}
}

func TestWhichSignOffsApproveNothing(t *testing.T) {
	note := approved(t, flip(t, "a", "b")).signOff()
	for story, edit := range map[string]func(comment map[string]any, plan *report.Report){
		"edited":      func(c map[string]any, _ *report.Report) { c["includesCreatedEdit"] = true },
		"hidden":      func(c map[string]any, _ *report.Report) { c["isMinimized"] = true },
		"a stranger":  func(c map[string]any, _ *report.Report) { c["authorAssociation"] = "CONTRIBUTOR" },
		"the author":  func(c map[string]any, _ *report.Report) { c["author"] = map[string]string{"login": "DEV"} },
		"quoted":      func(c map[string]any, _ *report.Report) { c["body"] = "> " + strings.ReplaceAll(note, "\n", "\n> ") },
		"in code":     func(c map[string]any, _ *report.Report) { c["body"] = "````````\n" + note + "````````" },
		"not named":   func(_ map[string]any, plan *report.Report) { plan.Team = &report.Team{From: []string{"bo"}} },
		"of dev":      func(_ map[string]any, plan *report.Report) { plan.Name = "prod" },
		"as it stood": nil,
	} {
		var pr pullRequest
		comment, plan := pr.post("ana", note), flip(t, "a", "b")
		if edit != nil {
			edit(comment, plan)
		}
		if passes := len(pr.gate(t, plan).Check(review.CheckOptions{})) == 0; passes != (edit == nil) {
			t.Errorf("%s: the gate passes: %v", story, passes)
		}
	}
}

func TestALaterSignOffTakesBackAnEarlierOne(t *testing.T) {
	var pr pullRequest
	plan := flip(t, "a", "b")
	d := open(t, plan, newPath(t), ana)
	_, err := d.SignOff()
	expectError(t, err, "has decided nothing")
	undo := func(review.Selection, string) error { _, _, err := d.Undo(); return err }
	for _, step := range []struct {
		act  func(review.Selection, string) error
		want review.Status
	}{
		{d.Approve, review.Approved}, {undo, review.Pending}, {d.Reject, review.Rejected}, {undo, review.Pending},
		{d.Reject, review.Rejected}, {d.Approve, review.Approved}, {d.Reset, review.Pending},
	} {
		must(t, step.act(d.All(), ""))
		pr.post("ana", d.signOff())
		pr.gate(t, plan).expect(thing, step.want)
	}
}

func TestARevertInOnePullRequestEndsEarlierSignOffs(t *testing.T) {
	var pr pullRequest
	pr.post("ana", approved(t, flip(t, "a", "b")).signOff())
	pr.post("bo", approved(t, flip(t, "b", "a")).signOff())
	pr.gate(t, flip(t, "a", "b")).expect(thing, review.Stale)
}

func TestNeitherTheAuthorNorTheReviewFileLiftsAPostedRejection(t *testing.T) {
	var pr pullRequest
	plan := flip(t, "a", "b")
	bo := open(t, plan, newPath(t), "bo")
	must(t, bo.Reject(bo.All(), "No."))
	pr.post("bo", bo.signOff())["includesCreatedEdit"] = true
	pr.post("ana", approved(t, plan).signOff())
	pr.gate(t, flip(t, "a", "c")).expect(thing, review.Rejected)

	other := open(t, plan, bo.Path(), "cy")
	must(t, other.Override(other.All(), "Urgent."))
	override := other.signOff()
	pr.post("dev", override)
	must(t, bo.Approve(bo.All(), ""))
	for range 2 {
		r, err := pr.open(plan, bo.Path())
		must(t, err)
		desk{r, t, plan}.expect(thing, review.Rejected)
		must(t, bo.GiveUp("Gone."))
	}
	pr.post("cy", override)
	gate := pr.gate(t, plan)
	if gate.expectPass(); len(gate.Overrides()) != 1 {
		t.Errorf("the overrides are %v", gate.Overrides())
	}
}

func TestADamagedOrNewerSignOffIsAnErrorUnlessItIsAStrangers(t *testing.T) {
	plan := flip(t, "a", "b")
	line, err := approved(t, plan).SignOff()
	must(t, err)
	for body, want := range map[string]string{
		line[:len(line)-20]:                    "is damaged",
		line[:len(line)-12] + "AAAAAAAA -->":   "is damaged",
		strings.Replace(line, " 2 ", " 3 ", 1): "install a newer planreview",
	} {
		var pr pullRequest
		comment := pr.post("ana", body)
		_, err := pr.open(plan, "")
		expectError(t, err, "c.json, comment 1", "by ana", want)
		comment["authorAssociation"] = "NONE"
		if warnings := pr.gate(t, plan).Warnings(); len(warnings) != 1 {
			t.Errorf("the warnings are %v", warnings)
		}
	}
}

func TestASignOffForThousandsOfChangesFitsOneComment(t *testing.T) {
	for n, afterAPush := range map[int]review.Status{2000: review.Carried, 5000: review.Stale} {
		entries := make([]plantest.Entry, n)
		for i := range entries {
			key := sha256.Sum256(fmt.Append(nil, i))
			entries[i] = plantest.Entry{Address: fmt.Sprintf(`thing.this["%x"]`, key[:16]), Actions: `["delete"]`, Before: `{}`}
		}
		withFindings := func(sections ...string) *report.Report {
			plan := planOf(t, plantest.Constructed{Entries: entries, Sections: sections}.JSON())
			for _, c := range plan.Changes {
				addFinding(plan, c, "Destroyed.")
			}
			return plan
		}
		plan := withFindings()
		// The screen selects all changes one by one, and the command line selects groups.
		for _, s := range []review.Selection{{Groups: plan.Groups}, {Changes: plan.Changes}} {
			var pr pullRequest
			d := open(t, plan, "", ana)
			must(t, d.Approve(s, "Retired."))
			note := d.signOff()
			pr.post("ana", note)
			if pr.gate(t, plan).expectPass(); len(note) > 60000 {
				t.Errorf("the sign-off of %d changes has %d bytes", n, len(note))
			}
			t.Logf("%d changes: %d bytes", n, len(note))
			pr.gate(t, withFindings(anotherOutput)).expect(thing, afterAPush)
		}
	}
}

func TestASignOffOfFormat1StillPasses(t *testing.T) {
	c := plantest.Named(t, "secrets")
	plan, err := analysis.Analyze([]analysis.Input{{Data: c.JSON(t), Source: c.SavedPlan()}}, analysis.Options{Name: "prod", SkipRules: analysis.RuleNames()})
	must(t, err)
	var pr pullRequest
	pr.post("ana", read(t, filepath.Join(plantest.Root(t), "testdata", "reviews", "sign-off-1", "comment.md")))
	pr.gate(t, plan).expectPass()
}

func FuzzSignOff(f *testing.F) {
	plan := flip(f, "a", "b")
	addFinding(plan, plan.Changes[0], "Public.")
	d := open(f, plan, "", ana)
	must(f, d.Reject(d.All(), "No."))
	must(f, d.Approve(d.All(), "Yes."))
	line, err := d.SignOff()
	must(f, err)
	archive, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.Fields(line)[3])))
	must(f, err)
	seed, err := io.ReadAll(archive)
	must(f, err)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, payload []byte) {
		var packed bytes.Buffer
		archive := zlib.NewWriter(&packed)
		_, _ = archive.Write(payload)
		must(t, archive.Close())
		var pr pullRequest
		pr.post("ana", "<!-- planreview-sign-off 1 "+base64.StdEncoding.EncodeToString(packed.Bytes())+" -->")
		r, err := pr.open(plan, "")
		if err != nil {
			return
		}
		must(t, export.Write(io.Discard, "text", plan, r, export.Options{}))
		if decisions := r.Decisions(plan.Changes...); slices.ContainsFunc(decisions, func(d review.Decision) bool { return d.By != "ana" }) {
			t.Errorf("ana decided for another: %v", decisions)
		}
	})
}
