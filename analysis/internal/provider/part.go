package provider

import (
	"slices"

	"planreview/analysis/internal/plan"
)

// Part is a type that manages, as a resource of its own, what another resource
// also has as an attribute: one entry of its list, or the attribute as a whole.
type Part struct {
	Type, Attribute string
	// Owner holds the other resource's attribute OwnerID.
	Owner, OwnerID string
	// when is an attribute and its value, where the type serves several lists.
	when [2]string
	// same pairs the type's attributes with the entry's, where they hold the same.
	// An entry that is a string has the attribute "".
	same [][2]string
}

// PartsOf lists the types that can manage a part of a type's objects.
func PartsOf(resourceType string) []Part { return parts[resourceType] }

// IsWhole reports whether the part is all of the attribute.
func (p Part) IsWhole() bool { return p.same == nil }

// Serves reports whether an object of the part's type is for this attribute.
func (p Part) Serves(object *plan.Value) bool {
	return object.Get(p.when[0]).Scalar() == plan.Text(p.when[1])
}

// Is reports whether an entry of the list is, or may be, the object.
func (p Part) Is(object, entry *plan.Value) bool {
	for _, pair := range p.same {
		held := entry
		if pair[1] != "" {
			held = entry.Get(pair[1])
		}
		for wanted := range object.Get(pair[0]).Scalars() {
			if wanted.Text != "" && !held.HasUnknown() && !held.Any(wanted.Equal) {
				return false
			}
		}
	}
	return p.Serves(object)
}

func whole(resourceType, attribute, owner, ownerID string) Part {
	return Part{Type: resourceType, Attribute: attribute, Owner: owner, OwnerID: ownerID}
}

var (
	ports     = [][2]string{{"from_port", "from_port"}, {"to_port", "to_port"}}
	sources   = slices.Concat(ports, [][2]string{{"cidr_blocks", "cidr_blocks"}, {"source_security_group_id", "security_groups"}})
	vpcSource = slices.Concat(ports, [][2]string{{"cidr_ipv4", "cidr_blocks"}, {"referenced_security_group_id", "security_groups"}})
	numbers   = [][2]string{{"rule_number", "rule_no"}}
	attached  = [][2]string{{"policy_arn", ""}}
	names     = [][2]string{{"name", "name"}}
)

var parts = map[string][]Part{
	"aws_iam_role": {
		{"aws_iam_role_policy_attachment", "managed_policy_arns", "role", "name", [2]string{}, attached},
		{"aws_iam_policy_attachment", "managed_policy_arns", "roles", "name", [2]string{}, attached},
		{"aws_iam_role_policy", "inline_policy", "role", "name", [2]string{}, names},
	},
	"aws_s3_bucket": {
		whole("aws_s3_bucket_policy", "policy", "bucket", "id"),
		whole("aws_s3_bucket_acl", "grant", "bucket", "id"),
		whole("aws_s3_bucket_versioning", "versioning", "bucket", "id"),
		whole("aws_s3_bucket_logging", "logging", "bucket", "id"),
		whole("aws_s3_bucket_lifecycle_configuration", "lifecycle_rule", "bucket", "id"),
	},
	"aws_sns_topic":             {whole("aws_sns_topic_policy", "policy", "arn", "arn")},
	"aws_sqs_queue":             {whole("aws_sqs_queue_policy", "policy", "queue_url", "id")},
	"aws_kms_key":               {whole("aws_kms_key_policy", "policy", "key_id", "id")},
	"aws_secretsmanager_secret": {whole("aws_secretsmanager_secret_policy", "policy", "secret_arn", "arn")},
	"google_bigquery_dataset": {
		whole("google_bigquery_dataset_access", "access", "dataset_id", "dataset_id"),
		whole("google_bigquery_dataset_iam_member", "access", "dataset_id", "dataset_id"),
	},
	"aws_security_group": {
		{"aws_security_group_rule", "ingress", "security_group_id", "id", [2]string{"type", "ingress"}, sources},
		{"aws_security_group_rule", "egress", "security_group_id", "id", [2]string{"type", "egress"}, sources},
		{"aws_vpc_security_group_ingress_rule", "ingress", "security_group_id", "id", [2]string{}, vpcSource},
		{"aws_vpc_security_group_egress_rule", "egress", "security_group_id", "id", [2]string{}, vpcSource},
	},
	"aws_network_acl": {
		{"aws_network_acl_rule", "ingress", "network_acl_id", "id", [2]string{"egress", "false"}, numbers},
		{"aws_network_acl_rule", "egress", "network_acl_id", "id", [2]string{"egress", "true"}, numbers},
	},
	"aws_route_table": {{"aws_route", "route", "route_table_id", "id", [2]string{}, [][2]string{
		{"destination_cidr_block", "cidr_block"}, {"destination_ipv6_cidr_block", "ipv6_cidr_block"},
		{"destination_prefix_list_id", "destination_prefix_list_id"},
	}}},
	"azurerm_network_security_group": {{"azurerm_network_security_rule", "security_rule", "network_security_group_name", "name", [2]string{}, names}},
	"azurerm_route_table":            {{"azurerm_route", "route", "route_table_name", "name", [2]string{}, names}},
	"azurerm_virtual_network":        {{"azurerm_subnet", "subnet", "virtual_network_name", "name", [2]string{}, names}},
}
