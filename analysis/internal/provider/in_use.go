package provider

import (
	"slices"
	"strings"
)

// keptWhileUsed matches the kinds of object that others run in or are attached to, in any cloud.
const keptWhileUsed Pattern = `*_security_group *_target_group *_parameter_group *_option_group *_subnet_group *_placement_group
	*_subnet *_subnetwork *_network *_vpc *_network_interface *_public_ip *_certificate *_health_check *_service_plan
	*_launch_configuration *_instance_template *_backend_service *_url_map *_ip_set`

// deletedWhileNamed matches the types whose service deletes an object whatever still names it.
const deletedWhileNamed Pattern = `aws_ecs_task_definition aws_batch_job_definition aws_lambda_* aws_launch_template aws_ami* aws_key_pair
	aws_instance aws_autoscaling_* aws_iam_role aws_iam_user aws_iam_instance_profile aws_kms_* aws_s3_* aws_sns_* aws_sqs_* aws_ssm_parameter
	aws_secretsmanager_* aws_cloudwatch_* aws_dynamodb_table aws_kinesis_* aws_sfn_* aws_ecr_* aws_route53_record aws_nat_gateway aws_db_instance
	aws_vpc_peering_connection aws_acm_certificate_validation aws_api_gateway_resource aws_api_gateway_method* aws_api_gateway_integration*
	google_service_account* google_pubsub_* google_storage_* google_secret_manager_* google_kms_* google_project* google_compute_image google_compute_instance
	azurerm_user_assigned_identity azurerm_key_vault* azurerm_log_analytics_workspace azurerm_application_insights azurerm_monitor_* azurerm_storage_*
	kubernetes_* helm_release`

// onlyNaming matches the types that record other objects' ids without using those objects.
const onlyNaming Pattern = `aws_ssm_* aws_cloudwatch_* aws_route53_record aws_launch_template aws_launch_configuration aws_*_definition
	aws_*_subnet_group aws_*network_acl aws_ec2_tag aws_s3_object azurerm_monitor_* azurerm_role_assignment google_monitoring_* google_*_iam_member`

// CanUse reports whether the objects of a type can keep what they name from being deleted.
func CanUse(resourceType string) bool { return !onlyNaming.Matches(resourceType) }

// MayRefuseInUse reports whether the service may refuse to delete an object that another names.
func MayRefuseInUse(resourceType string) bool {
	return !deletedWhileNamed.Matches(resourceType) && !stateOnly.Matches(resourceType) && Cloud(resourceType) != "local"
}

// RefusesInUse reports whether services are known to refuse that for this kind of object.
func RefusesInUse(resourceType string) bool { return keptWhileUsed.Matches(resourceType) }

// IsFreeText reports whether a service keeps an attribute's values without looking at them.
func IsFreeText(attribute string) bool {
	switch attribute {
	case "description", "comment", "environment", "app_settings", "variables", "dimensions", "triggers", "metadata",
		"value", "content", "data", "secret_string", "secret_data":
		return true
	}
	return IsTags(attribute)
}

// Stem returns the words of an attribute that say what it names: "subnet" for "subnet_ids".
func Stem(attribute string) (words []string) {
	for word, rest := lastStemWord(attribute); word != ""; word, rest = lastStemWord(rest) {
		words = append(words, word)
	}
	slices.Reverse(words)
	return words
}

// lastStemWord returns the last word of an attribute's stem, or "", and what stands before it.
func lastStemWord(attribute string) (word, rest string) {
	for rest = attribute; rest != ""; {
		at := strings.LastIndexByte(rest, '_')
		word, rest = rest[at+1:], rest[:max(at, 0)]
		if stem, isPlural := strings.CutSuffix(word, "ies"); isPlural {
			word = stem + "y"
		} else if !strings.HasSuffix(word, "ss") {
			word = strings.TrimSuffix(word, "s")
		}
		switch word {
		case "", "id", "arn", "name", "url", "identifier":
		default:
			return word, rest
		}
	}
	return "", ""
}

// EndsAlike reports whether an attribute's last words are those of a type or another attribute,
// as with "db_cluster_parameter_group_name" and "aws_rds_cluster_parameter_group".
func EndsAlike(attribute, other string) bool {
	own, attribute := lastStemWord(attribute)
	others, other := lastStemWord(Unversioned(other))
	if own == "" || own != others {
		return false
	}
	own, _ = lastStemWord(attribute)
	others, _ = lastStemWord(other)
	return own == others || own == "" || others == ""
}

// HasPart reports whether [PartsOf] knows an attribute of a type.
func HasPart(resourceType, attribute string) bool {
	return slices.ContainsFunc(PartsOf(resourceType), func(part Part) bool { return part.Attribute == attribute })
}
