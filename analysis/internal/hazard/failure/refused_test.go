package failure_test

import (
	"testing"

	"planreview/analysis/internal/hazard/failure"
	"planreview/analysis/internal/hazard/hazardtest"
	"planreview/analysis/internal/plantest"
)

func TestCreatingFirstUnderTheSameNameFails(t *testing.T) {
	hazardtest.In(t, "hazard-create-first-fixed-name").Expect(failure.NameTaken, "aws_security_group.web high likely").Says("Use name_prefix")
	hazardtest.In(t, "safe-create-first-name-prefix").Expect(failure.NameTaken)
	hazardtest.In(t, "hazard-unnamed-snapshot").Expect(failure.NameTaken)
	hazardtest.In(t, "hazard-create-first-inherited").Expect(failure.NameTaken, "aws_iam_instance_profile.runner high likely")
	hazardtest.In(t, "safe-create-first-other-scope").Expect(failure.NameTaken)
}

func TestANameClashesOnlyWhereItIsUniqueAndInTheSamePlace(t *testing.T) {
	createFirst := func(resourceType, name, before, after, unknown string) hazardtest.Change {
		return hazardtest.Change{
			Type: resourceType, Name: name, Actions: "create,delete", Before: before, After: after, Unknown: unknown,
			Expressions: `{"vpc_id":{"references":["aws_vpc.main.id"]}}`,
		}
	}
	const pod = `{"metadata":[{"name":"web","namespace":"shop","uid":"1"}]}`
	hazardtest.Constructed(t,
		createFirst("aws_security_group", "new_vpc", `{"name":"web","vpc_id":"vpc-1"}`, `{"name":"web"}`, `{"vpc_id":true}`),
		createFirst("aws_iam_role", "other_name", `{"name":"a"}`, `{"name":"b"}`, ""),
		createFirst("aws_dynamodb_table", "other_region", `{"name":"a","region":"eu-west-1"}`, `{"name":"a","region":"us-east-1"}`, ""),
		createFirst("aws_api_gateway_rest_api", "not_unique", `{"name":"a","id":"x7f"}`, `{"name":"a"}`, `{"id":true}`),
		createFirst("unlisted_thing", "named", `{"name":"a","id":"a"}`, `{"name":"a"}`, `{"id":true}`),
		createFirst("kubernetes_service_v1", "web", pod, pod, ""),
	).Expect(failure.NameTaken, "unlisted_thing.named high possible", "kubernetes_service_v1.web high likely")
}

func TestARenameUnderTheSameNameIsARace(t *testing.T) {
	hazardtest.In(t, "hazard-rename-same-name").Expect(failure.NameRace, "aws_iam_role.deployer high possible").
		Says("from = aws_iam_role.ci\n  to   = aws_iam_role.deployer")
	hazardtest.In(t, "renames").Expect(failure.NameRace)
	hazardtest.In(t, "index-shift").Expect(failure.NameRace)
}

func TestANameIsFreeInAnotherRegion(t *testing.T) {
	hazardtest.In(t, "safe-same-name-other-region").Expect(failure.NameRace)
	sameRegion := plantest.Named(t, "safe-same-name-other-region").Edited(t, "us-west-2", "us-east-1")
	hazardtest.InJSON(t, sameRegion, "").Expect(failure.NameRace, "aws_cloudwatch_log_group.west high possible")
}

func TestAnUpdateRacesForANameToo(t *testing.T) {
	hazardtest.Constructed(t,
		hazardtest.Change{Type: "aws_iam_user", Name: "person[0]", Before: `{"name":"ana"}`, After: `{"name":"ben"}`},
		hazardtest.Change{Type: "aws_iam_user", Name: "person[1]", Before: `{"name":"ben"}`},
	).Expect(failure.NameRace, "aws_iam_user.person[0] high possible").Says("still belongs to aws_iam_user.person[1]", "for_each")
	priority := func(name, listener, old, planned string) hazardtest.Change {
		rest := `,"listener_arn":"` + listener + `"}`
		return hazardtest.Change{Type: "aws_lb_listener_rule", Name: name, Before: `{"priority":` + old + rest, After: `{"priority":` + planned + rest}
	}
	hazardtest.Constructed(t, priority("takes", "a", "10", "20"), priority("leaves", "a", "20", "30"), priority("elsewhere", "b", "40", "10")).
		Expect(failure.NameRace, "aws_lb_listener_rule.takes high possible").Says("gives aws_lb_listener_rule.leaves another priority")
}

func TestOnlyTheOldObjectsProtectionCounts(t *testing.T) {
	hazardtest.In(t, "hazard-protected-delete").Expect(failure.ProtectedDelete, "aws_dynamodb_table.orders high likely").Says("too late")
	hazardtest.In(t, "safe-protected-delete").Expect(failure.ProtectedDelete)
}

func TestProtectionsOfOtherTypes(t *testing.T) {
	hazardtest.Constructed(t,
		hazardtest.Change{Type: "aws_cognito_user_pool", Before: `{"deletion_protection":"ACTIVE"}`},
		hazardtest.Change{Type: "aws_cognito_user_pool", Name: "off", Before: `{"deletion_protection":"INACTIVE"}`},
		hazardtest.Change{Type: "google_sql_database_instance", Before: `{"settings":[{"deletion_protection_enabled":true}]}`},
		hazardtest.Change{Type: "google_sql_database_instance", Name: "kept", Actions: "forget", Before: `{"deletion_protection":true}`},
		hazardtest.Change{Type: "unlisted_index", Before: `{"deletion_protection":true}`},
		hazardtest.Change{Type: "aws_launch_template", Before: `{"disable_api_termination":true}`},
		hazardtest.Change{Type: "aws_instance", Before: `{"disable_api_termination":true}`},
	).Expect(failure.ProtectedDelete,
		"aws_cognito_user_pool.this high likely", "google_sql_database_instance.this high likely", "unlisted_index.this high possible")
}

func TestAFinalSnapshotNeedsAName(t *testing.T) {
	hazardtest.In(t, "hazard-unnamed-snapshot").Expect(failure.UnnamedSnapshot, "aws_rds_cluster.unnamed_snapshot high likely")
	hazardtest.Constructed(t, hazardtest.Change{Type: "aws_db_instance", Before: `{"skip_final_snapshot":false,"final_snapshot_identifier":"last"}`}).
		Expect(failure.UnnamedSnapshot)
}

func TestADeletedSecretKeepsItsNameThroughItsRecoveryWindow(t *testing.T) {
	const waits, atOnce = `{"name":"a","recovery_window_in_days":30}`, `{"name":"b","recovery_window_in_days":0}`
	hazardtest.Constructed(t,
		hazardtest.Change{Type: "aws_secretsmanager_secret", Actions: "delete,create", Before: waits, After: waits},
		hazardtest.Change{Type: "aws_secretsmanager_secret", Name: "at_once", Actions: "delete,create", Before: atOnce, After: atOnce},
	).Expect(failure.NameTaken, "aws_secretsmanager_secret.this high possible")
}
