package hazard_test

import (
	"path/filepath"
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/hazard/access"
	"planreview/analysis/internal/hazard/hazardtest"
	"planreview/analysis/internal/hazard/loss"
	"planreview/analysis/report"
	"planreview/analysis/review"
)

func analyze(t *testing.T, name string) *report.Report {
	t.Helper()
	r, err := analysis.Analyze([]analysis.Input{{Name: "plan.json", Data: planIn(t, name)}}, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestDriftIsJudgedAndSaysWhetherThePlanUndoesIt(t *testing.T) {
	findings := hazardtest.InJSON(t, planIn(t, "dangerous-drift"), "")
	findings.Expect(access.OpenToWorld, "module.app.aws_security_group.app high proven").Says("Drift: ", "This plan undoes it.")
	findings.Expect(access.AdminGranted, "module.app.aws_iam_role.app high proven").Says("does not undo it")
	public := findings.Expect(access.PolicyWidened, "module.app.aws_s3_bucket.data high proven")
	if public.Change.Noise {
		t.Error("a bucket that was made public by hand is filed as noise")
	}
}

func TestANoteAnswersDriftInARefreshOnlyPlan(t *testing.T) {
	r := analyze(t, "dangerous-drift-refresh-only")
	rv, err := review.Open(r, review.Options{Path: filepath.Join(t.TempDir(), "review.jsonl"), Author: "dev"})
	if err != nil {
		t.Fatal(err)
	}
	if len(rv.Check(review.CheckOptions{FindingsOnly: true})) == 0 || len(rv.Check(review.CheckOptions{})) == 0 {
		t.Fatal("dangerous drift passes the gate")
	}
	if err := rv.Note(review.Selection{Groups: r.Asides}, "Meant."); err != nil {
		t.Fatal(err)
	}
	if blockers := rv.Check(review.CheckOptions{}); len(blockers) > 0 {
		t.Errorf("the note does not answer: %+v", blockers)
	}
}

func TestNullAgainstEmptyIsNotListedAsDrift(t *testing.T) {
	for _, c := range analyze(t, "two-owners").Changes {
		if c.Subject == report.Drift {
			t.Errorf("%s is listed", c.Address)
		}
	}
}

func TestWhatAnotherResourceManagesIsNoDrift(t *testing.T) {
	const admin = `"arn:aws:iam::aws:policy/AdministratorAccess"`
	unchanged := func(resourceType, saved, live string) hazardtest.Change {
		return hazardtest.Change{Type: resourceType, Actions: "no-op", Saved: saved, Before: live, After: live}
	}
	group := func(sources string) string {
		return `{"id":"sg","ingress":[{"from_port":22,"to_port":22,"protocol":"tcp","cidr_blocks":[` + sources + `]}]}`
	}
	separate := func(source string) hazardtest.Change {
		return unchanged("aws_security_group_rule", "", `{"security_group_id":"sg","type":"ingress","from_port":22,"to_port":22,"cidr_blocks":[`+source+`]}`)
	}
	echoes := hazardtest.Constructed(t,
		unchanged("aws_iam_role", `{"name":"r","managed_policy_arns":[]}`, `{"name":"r","managed_policy_arns":[`+admin+`]}`),
		unchanged("aws_iam_role_policy_attachment", "", `{"role":"r","policy_arn":`+admin+`}`),
		unchanged("aws_s3_bucket", `{"id":"b","versioning":[{"enabled":true}]}`, `{"id":"b","versioning":[{"enabled":false}]}`),
		unchanged("aws_s3_bucket_versioning", "", `{"bucket":"b"}`),
		unchanged("aws_security_group", `{"id":"sg","ingress":[]}`, group(`"0.0.0.0/0"`)), separate(`"0.0.0.0/0"`),
	)
	echoes.Expect(access.AdminGranted)
	echoes.Expect(loss.ProtectionOff)
	echoes.Expect(access.OpenToWorld)
	hazardtest.Constructed(t, unchanged("aws_security_group", group(`"10.0.0.0/8"`), group(`"10.0.0.0/8","0.0.0.0/0"`)), separate(`"10.0.0.0/8"`)).
		Expect(access.OpenToWorld, "aws_security_group.this high proven")
}

func TestANoteOnEverythingAnswersDriftToo(t *testing.T) {
	rv, err := review.Open(analyze(t, "dangerous-drift"), review.Options{Author: "dev"})
	if err != nil {
		t.Fatal(err)
	}
	for _, note := range []string{"", "Read."} {
		if err := rv.Approve(rv.All(), note); err != nil {
			t.Fatal(err)
		}
		if blockers := rv.Check(review.CheckOptions{}); (len(blockers) == 0) != (note != "") {
			t.Errorf("with the note %q, the blockers are %v", note, blockers)
		}
	}
}
