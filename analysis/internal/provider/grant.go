package provider

import (
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// GrantList is an attribute that lists members or permissions.
type GrantList struct {
	Types
	Path, What string
	// Fields are those of each block that, combined, make one grant. There are
	// none for a list of strings.
	Fields []string
}

// Members is what a list of grantees holds.
const Members = "members"

func members(types Pattern, path string, fields ...string) GrantList {
	return GrantList{Types{types}, path, Members, fields}
}

func permissions(types Pattern, path string, fields ...string) GrantList {
	return GrantList{Types{types}, path, "permissions", fields}
}

var grantLists = []GrantList{
	permissions("aws_iam_role", "managed_policy_arns"),
	permissions("aws_iam_*_policy_attachments_exclusive", "policy_arns"),
	members("aws_iam_policy_attachment", "roles"),
	members("aws_iam_policy_attachment aws_iam_group_membership", "users"),
	members("aws_iam_policy_attachment", "groups"),
	members("google_*_iam_binding", "members"),
	members("google_*_iam_policy", "policy_data", "members", "role"),
	permissions("google_*_iam_custom_role", "permissions"),
	permissions("azurerm_role_definition", "permissions", "actions"),
	permissions("azurerm_role_definition", "permissions", "data_actions"),
	permissions("azurerm_key_vault_access_policy", "key_permissions"),
	permissions("azurerm_key_vault_access_policy", "secret_permissions"),
	permissions("azurerm_key_vault_access_policy", "certificate_permissions"),
	permissions("kubernetes_role kubernetes_cluster_role", "rule", "verbs", "resources"),
	members("kubernetes_*role_binding", "subject", "name"),
}

// Exclusive is a type that owns a whole list of grants.
type Exclusive struct {
	Types
	Lists []GrantList
	// Over says what the resource owns, and Additive is the type that does not.
	Over, Additive string
	Severity       report.Severity
}

// LeavesGrants reports whether destroying the resource only ends its ownership.
func (e Exclusive) LeavesGrants() bool { return strings.HasSuffix(string(e.Pattern), "_exclusive") }

func exclusive(types Pattern, over, additive string, severity report.Severity, lists ...GrantList) Exclusive {
	if lists == nil {
		lists = rowsFor(grantLists, string(types))
	}
	return Exclusive{Types{types}, lists, over, additive, severity}
}

var exclusives = []Exclusive{
	exclusive("aws_iam_policy_attachment", "attachment of this policy in the account", "aws_iam_role_policy_attachment", report.Medium),
	exclusive("aws_iam_*_policy_attachments_exclusive", "managed policy of this identity", "the matching _policy_attachment", report.Medium),
	exclusive("aws_iam_*_policies_exclusive", "inline policy of this identity", "the matching _policy", report.Medium, permissions("", "policy_names")),
	exclusive("google_*_iam_binding", "member of this role", "the matching _iam_member", report.Medium),
	exclusive("google_*_iam_policy", "grant on this object", "the matching _iam_member", report.High),
}

// Role is an attribute that holds roles, with the broad ones among its values.
type Role struct {
	Types
	Paths Pattern
	// Total roles allow everything. Broad ones allow nearly as much, or let their
	// holder act as another.
	Total, Broad Pattern
}

var roles = []Role{
	{
		Types{"aws_iam_* aws_ssoadmin_managed_policy_attachment aws_eks_access_policy_association"},
		"policy_arn policy_arns managed_policy_arn managed_policy_arns",
		"*:policy/AdministratorAccess */AmazonEKSClusterAdminPolicy",
		"*:policy/PowerUserAccess *FullAccess *:policy/SecretsManagerReadWrite */AmazonEKSAdminPolicy",
	},
	{
		Types{"google_*_iam_member google_*_iam_binding google_*_iam_policy"}, "role policy_data.bindings.role",
		"roles/owner roles/resourcemanager.organizationAdmin",
		"roles/editor roles/iam.securityAdmin roles/iam.roleAdmin roles/resourcemanager.*IamAdmin roles/resourcemanager.folderAdmin",
	},
	// On one object these are the narrow way. On a project or above, they cover all in it.
	{
		Types{"google_project_iam_* google_folder_iam_* google_organization_iam_*"}, "role policy_data.bindings.role", "",
		`roles/iam.serviceAccountTokenCreator roles/iam.serviceAccountUser roles/iam.serviceAccountKeyAdmin roles/iam.serviceAccountAdmin
		roles/*.admin roles/*.dataOwner roles/secretmanager.secretAccessor`,
	},
	// The ids are those of Owner; Contributor, User Access Administrator and Role
	// Based Access Control Administrator.
	{
		Types{"azurerm_role_assignment azurerm_pim_active_role_assignment"}, "role_definition_id role_definition_name",
		"Owner *8e3af657-a8ff-443c-a75c-2fe8c4bcb635",
		`Contributor User_Access_Administrator Role_Based_Access_Control_Administrator Key_Vault_Administrator *_RBAC_Cluster_Admin
		*b24988ac-6180-42a0-ab88-20f7382dd24c *18d7d88d-d35e-4fb5-a5c3-7773c20a72d9 *f58310d9-a9f6-439a-9e8d-f62e7b41a168`,
	},
	{Types{"kubernetes_cluster_role_binding"}, "role_ref.name", "cluster-admin", "admin edit"},
	{Types{"kubernetes_role_binding"}, "role_ref.name", "", "cluster-admin"},
	{Types{"kubernetes_manifest"}, "manifest.role_ref.name", "cluster-admin", ""},
}

// MayBeIn reports, without parsing, whether a new object can hold a broad role.
func (Role) MayBeIn(entry *plan.Change) bool {
	return !strings.HasPrefix(entry.Type, "aws_") || entry.AfterMentions("Admin") || entry.AfterMentions("FullAccess") ||
		entry.AfterMentions("PowerUser") || entry.AfterMentions("ReadWrite")
}

// Rank tells how much a role allows, or returns "" for an ordinary one.
func (r Role) Rank(name string, grant *plan.Value) report.Severity {
	switch name = strings.ReplaceAll(name, " ", "_"); {
	case name == "":
	case r.Total.Matches(name):
		return report.High
	case r.Broad.Matches(name), coversSubscription(grant) && Pattern("*_Owner *_Administrator *_Data_Contributor *_Officer").Matches(name):
		return report.Medium
	}
	return ""
}

func coversSubscription(grant *plan.Value) bool {
	scope := grant.Get("scope").Scalar().Lower()
	return scope != "" && !scope.Contains("/resourcegroups/")
}
