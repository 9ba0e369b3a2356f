package hazard_test

import (
	"os"
	"path/filepath"
	"testing"

	"planreview/analysis/internal/hazard/access"
	"planreview/analysis/internal/hazard/disruption"
	"planreview/analysis/internal/hazard/failure"
	"planreview/analysis/internal/hazard/hazardtest"
	"planreview/analysis/internal/hazard/loss"
	"planreview/analysis/internal/hazard/planstate"
	"planreview/analysis/internal/hazard/rule"
)

// planIn reads a plan that a real Terraform or OpenTofu wrote against a mock AWS.
func planIn(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name, "plan.json"))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestRealPlansThatLoseSomething(t *testing.T) {
	for name, want := range map[string]struct {
		rule        rule.Rule
		found, says string
	}{
		"child-lost-with-parent":         {loss.ChildLost, "aws_lambda_function.hook high likely", "takes aws_lambda_permission.events with it"},
		"detached-after-create":          {loss.ReplacementDeleted, "module.worker.aws_iam_role_policy_attachment.logs high likely", "read is deferred"},
		"two-owners":                     {loss.TwoOwners, "aws_s3_bucket_notification.photos high likely", "aws_s3_bucket_notification.invoices"},
		"import-then-replace":            {loss.ImportReplaced, "random_password.session high proven", "special"},
		"destroy-provisioner":            {loss.DestroyProvisioner, "terraform_data.schema medium possible", "may run a provisioner"},
		"destroyed-while-in-use":         {failure.DeleteInUse, "aws_security_group.web high possible", "used by aws_instance.web"},
		"exclusive-attachment-destroyed": {access.ExclusiveGrant, "aws_iam_policy_attachment.trial high proven", "the access of admins."},
		"guard-of-another-bucket":        {access.MadePublic, `aws_s3_bucket_public_access_block.this["customers"] medium proven`, "guard"},
		"tofu-target":                    {planstate.Incomplete, "plan high likely", "-exclude"},
		"inline-and-separate": {
			disruption.InlineRules, `aws_vpc_security_group_ingress_rule.office["192.0.2.10/32"] medium likely`, "aws_security_group.edge sets ingress",
		},
	} {
		t.Run(name, func(t *testing.T) {
			hazardtest.InJSON(t, planIn(t, name), "").Expect(want.rule, want.found).Says(want.says)
		})
	}
}

func TestTheSourceProvesADestroyTimeProvisioner(t *testing.T) {
	hazardtest.InJSON(t, planIn(t, "destroy-provisioner"), filepath.Join("testdata", "destroy-provisioner")).
		Expect(loss.DestroyProvisioner, "terraform_data.schema medium proven").Says("when = destroy")
}

func TestObjectsInAnotherRegionAreLeftBehindAndNotDeleted(t *testing.T) {
	findings := hazardtest.InJSON(t, planIn(t, "region-changed"), "")
	findings.Expect(loss.LeftBehind, "aws_dynamodb_table.orders high likely", "aws_subnet.a high likely", "aws_vpc.main high likely").Says("us-east-1")
	findings.Expect(loss.DataDestroyed)
}
