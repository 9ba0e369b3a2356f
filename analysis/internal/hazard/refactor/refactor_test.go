package refactor_test

import (
	"testing"

	"planreview/analysis/internal/hazard/hazardtest"
	"planreview/analysis/internal/hazard/refactor"
)

func TestARenamedModuleNeedsOneMovedBlock(t *testing.T) {
	finding := hazardtest.In(t, "renames").Expect(refactor.Rename,
		"module.ci.aws_cloudwatch_log_group.this medium likely", "aws_route_table.tier[0] medium likely", "aws_security_group.sg medium likely")
	if want := "moved {\n  from = module.ci\n  to   = module.deployer\n}\n"; finding.Paste != want {
		t.Errorf("paste %q, want %q", finding.Paste, want)
	}
	hazardtest.In(t, "moved-import-removed").Expect(refactor.Rename)
}

func TestAShiftMovesEverySurvivorToItsKey(t *testing.T) {
	hazardtest.In(t, "index-shift").Expect(refactor.IndexShift, "aws_sns_topic.team[2] medium likely").Says(
		"from = aws_sns_topic.team[0]\n  to   = aws_sns_topic.team[\"core\"]",
		"from = module.team[2]\n  to   = module.team[\"mobile\"]",
		"the items of var.teams")
	hazardtest.In(t, "one-subnet").Expect(refactor.IndexShift)
}

func TestARefactoringSaysWhatAHandedOverNameRisks(t *testing.T) {
	hazardtest.In(t, "index-shift").Expect(refactor.IndexShift, "aws_sns_topic.team[2] medium likely").
		Says("If aws_sns_topic.team[1] takes the name before aws_sns_topic.team[2] is gone, the delete removes the new object")
	hazardtest.In(t, "hazard-rename-same-name").Expect(refactor.Rename, "aws_iam_role.ci medium likely").Says("the apply can fail")
}

func TestNoMovedBlockCarriesAnObjectToAnotherRegion(t *testing.T) {
	hazardtest.In(t, "safe-same-name-other-region").Expect(refactor.Rename)
}
