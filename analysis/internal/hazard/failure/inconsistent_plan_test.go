package failure_test

import (
	"testing"

	"planreview/analysis/internal/hazard/failure"
	"planreview/analysis/internal/hazard/hazardtest"
	"planreview/analysis/internal/plantest"
)

func TestMergedTagsAreLikelyWhereAnUnknownIsUsedTwice(t *testing.T) {
	hazardtest.In(t, "hazard-asg-tags").Expect(failure.CollapsedSet, "aws_autoscaling_group.web high likely").
		Says("upstream random_string.suffix", "terraform apply -target=random_string.suffix")
	hazardtest.In(t, "safe-asg-one-unknown-tag").Expect(failure.CollapsedSet, "aws_autoscaling_group.web high possible").
		Says("tag {\n  key                 = \"kubernetes.io/cluster/fixed\"\n  value               = \"owned\"\n  propagate_at_launch = true\n}")
	hazardtest.In(t, "safe-asg-tag-blocks").Expect(failure.CollapsedSet)
	hazardtest.In(t, "safe-asg-tags-wholly-unknown").Expect(failure.CollapsedSet)
}

func TestTheSourceCountsMergedTagsThroughLocalsAndModuleInputs(t *testing.T) {
	const batch, general = `module.node_group["batch"].aws_autoscaling_group.this`, `module.node_group["general"].aws_autoscaling_group.this`
	hazardtest.In(t, "hazard-asg-tags-module").Expect(failure.CollapsedSet, batch+" high possible", general+" high possible").
		Says("probably comes from random_pet.cluster")
	hazardtest.WithSource(t, "hazard-asg-tags-module").Expect(failure.CollapsedSet, batch+" high likely", general+" high likely").
		Says("hides 2", "for_each = concat(local.cluster_tags, local.extra_tags)")
	hazardtest.WithSource(t, "safe-asg-tags-module").Expect(failure.CollapsedSet)
	hazardtest.WithSource(t, "safe-asg-one-unknown-tag").Expect(failure.CollapsedSet)
}

func TestTheEmptyEntryOfAnUpdateIsNoTag(t *testing.T) {
	hazardtest.WithSource(t, "demo").Expect(failure.CollapsedSet, "module.web.aws_autoscaling_group.this high likely").
		Says("1 unknown that hides 2", "The source gives 5 entries, and 2 of them")
}

func TestOldTagsThatHeldTheUnknownValuesCountThem(t *testing.T) {
	const group = "module.web.aws_autoscaling_group.this"
	hazardtest.In(t, "demo").Expect(failure.CollapsedSet, group+" high likely").Says("2 old entries are missing")
	onlyOne := plantest.Named(t, "demo").Edited(t, `,"module.sessions.stream_arn","module.sessions"`, "")
	hazardtest.InJSON(t, onlyOne, "").Expect(failure.CollapsedSet, group+" high possible")
}

func TestTheSourceCountsTagsThatAForExpressionMakes(t *testing.T) {
	hazardtest.WithSource(t, "hazard-asg-tags-for-expression").Expect(failure.CollapsedSet, "module.pool.aws_autoscaling_group.this high likely").
		Says("hides 2", "random_id.build and random_pet.fleet")
}

func TestMergedTagsAreTracedPastTheClusterToTheFirstUnknown(t *testing.T) {
	eks := plantest.Case{Dir: plantest.Shared(t, "corpus/seed-eks18-tags")}
	const group = `module.eks.module.self_managed_node_group["worker-group-`
	hazardtest.InJSON(t, eks.JSON(t), "").Expect(failure.CollapsedSet,
		group+`1"].aws_autoscaling_group.this[0] high likely`, group+`2"].aws_autoscaling_group.this[0] high likely`).
		Says("upstream random_string.suffix", "apply random_string.suffix first")
}

func TestAPlaceholderBlockIsPossibleUntilTheSourceCountsIt(t *testing.T) {
	hazardtest.In(t, "hazard-dynamic-blocks").Expect(failure.PlaceholderBlock,
		"aws_route_table.unknown_list high possible", "aws_network_acl.unknown_list high possible",
		"aws_security_group.beside_a_fixed_rule high possible", "aws_security_group.one_item high possible")
	hazardtest.WithSource(t, "hazard-dynamic-blocks").Expect(failure.PlaceholderBlock,
		"aws_security_group.beside_a_fixed_rule high likely", "aws_route_table.unknown_list high likely", "aws_network_acl.unknown_list high likely").
		Says("promises 2 egress blocks, but the source makes 3", "-target=random_integer.net")
	hazardtest.In(t, "locals-and-dynamic").Expect(failure.PlaceholderBlock)
}

func TestAnOldTerraformPlansAPlaceholderForAnyBlock(t *testing.T) {
	hazardtest.WithSource(t, "hazard-dynamic-block-count").Expect(failure.PlaceholderBlock, "aws_cloudfront_distribution.site high likely").
		Says("the source makes 3")
	newer := plantest.Named(t, "hazard-dynamic-block-count").Edited(t, "0.13.7", "0.15.2")
	hazardtest.InJSON(t, newer, "").Expect(failure.PlaceholderBlock)
}

func TestAnOldTerraformExcusesAPlaceholderWithoutDefaults(t *testing.T) {
	hazardtest.In(t, "hazard-dynamic-blocks-old").Expect(failure.PlaceholderBlock, "aws_elb.unknown_list high possible", "aws_db_parameter_group.unknown_list high possible")
}

func TestUnknownTagsBesideAKnownMergedCopyFail(t *testing.T) {
	hazardtest.In(t, "hazard-tags-all-unknown-value").Expect(failure.StaleMergedTags, "aws_cloudwatch_log_group.app high likely").
		Says("upstream random_id.stack")
	hazardtest.In(t, "safe-unknown-tag-no-default-tags").Expect(failure.StaleMergedTags)
	hazardtest.Constructed(t,
		hazardtest.Change{Type: "google_pubsub_topic", After: `{"terraform_labels":{"env":"prod"}}`, Unknown: `{"labels": true}`},
		hazardtest.Change{Type: "google_pubsub_topic", Name: "fixed", After: `{}`, Unknown: `{"labels":true,"terraform_labels":true}`},
	).Expect(failure.StaleMergedTags, "google_pubsub_topic.this high possible")
}

func TestDefaultTagsThatAreUnknownGoMissing(t *testing.T) {
	const logs = "aws_cloudwatch_log_group.app"
	hazardtest.In(t, "hazard-default-tags-timestamp").Expect(failure.UnknownDefaultTags, logs+" high possible")
	hazardtest.WithSource(t, "hazard-default-tags-timestamp").Expect(failure.UnknownDefaultTags, logs+" high likely").Says("timestamp()")
	hazardtest.In(t, "hazard-default-tags-unknown").Expect(failure.UnknownDefaultTags, logs+" high likely").Says("-target=random_id.stack")
	hazardtest.In(t, "default-tags").Expect(failure.UnknownDefaultTags)
}

func TestComputedDefaultTagsThatShowAreKnown(t *testing.T) {
	shown := plantest.Named(t, "hazard-default-tags-timestamp").Edited(t, `"tags_all":{"Name":"app"}`, `"tags_all":{"Environment":"prod","Name":"app"}`)
	hazardtest.InJSON(t, shown, "").Expect(failure.UnknownDefaultTags)
}

func TestAFunctionThatGainsAnUnknownEnvironmentFails(t *testing.T) {
	for _, findings := range []hazardtest.Findings{hazardtest.In(t, "hazard-lambda-environment"), hazardtest.WithSource(t, "hazard-lambda-environment")} {
		findings.Expect(failure.DroppedArgument, "aws_lambda_function.gains high likely", "aws_lambda_function.gains_and_grows high likely")
	}
}

func TestOtherDroppedArgumentsAreOnlyPossible(t *testing.T) {
	hazardtest.Constructed(t,
		hazardtest.Change{Type: "random_id", After: `{}`, Unknown: `{"hex":true}`, Expressions: `{}`},
		hazardtest.Change{Type: "google_storage_bucket", After: `{"labels":null}`, Expressions: `{"labels":{"references":["random_id.this.hex"]}}`},
		hazardtest.Change{Type: "google_storage_bucket", Name: "empty", After: `{"labels":null}`, Expressions: `{"labels":{"references":["var.labels"]}}`},
		hazardtest.Change{Type: "aws_ecs_task_definition", After: `{"container_definitions":""}`},
		hazardtest.Change{Type: "aws_ecs_task_definition", Name: "unknown", After: `{}`, Unknown: `{"container_definitions":true}`},
	).Expect(failure.DroppedArgument, "google_storage_bucket.this high possible", "aws_ecs_task_definition.this high possible")
}

func TestOnlyAnOldHelmProviderIsDoubted(t *testing.T) {
	const unknown = `{"set":[{"value":true}]}`
	hazardtest.Constructed(t,
		hazardtest.Change{Type: "helm_release", After: `{"set":[{"name":"role"}]}`, Unknown: unknown},
		hazardtest.Change{Type: "helm_release", Name: "newer", After: `{"set":[{"name":"role"}],"pass_credentials":false}`, Unknown: unknown},
	).Expect(failure.UncorrelatedSet, "helm_release.this medium possible")
}

func TestUnknownUserDataTurnsAnUpdateIntoAReplacement(t *testing.T) {
	hazardtest.In(t, "hazard-update-becomes-replace").
		Expect(failure.UpdateBecomesReplace, "aws_instance.app high likely", "aws_instance.batch high possible").
		Says("terraform apply -replace=aws_instance.app")
	inPlace := plantest.Named(t, "hazard-update-becomes-replace").Edited(t, `replace_on_change":true`, `replace_on_change":false`)
	hazardtest.InJSON(t, inPlace, "").Expect(failure.UpdateBecomesReplace)
}

func TestAGroupPlannedWithATemplatesOldVersionFails(t *testing.T) {
	hazardtest.In(t, "hazard-stale-template-version").Expect(failure.StaleVersion, "aws_autoscaling_group.web high likely").
		Says("-target=aws_launch_template.web")
	hazardtest.In(t, "policy-and-user-data").Expect(failure.StaleVersion)
}

func TestAFileThatIsHashedAndThenRewrittenFails(t *testing.T) {
	hazardtest.WithSource(t, "hazard-file-hash-rebuilt").Expect(failure.RewrittenFile, "aws_s3_bucket_object.index high likely").
		Says("site.html", "upstream null_resource.build")
	hazardtest.WithSource(t, "safe-file-hash-of-source").Expect(failure.RewrittenFile)
	hazardtest.WithSource(t, "hazard-local-file-rewritten").Expect(failure.RewrittenFile, "terraform_data.of_rewritten high likely")
}
