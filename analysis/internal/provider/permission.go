package provider

import (
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

const (
	// escalating AWS actions let their holder give itself any other, where they
	// are not limited to some resources.
	escalating Pattern = `iam:passrole iam:attach* iam:put* iam:createpolicyversion iam:setdefaultpolicyversion iam:createaccesskey
		iam:createloginprofile iam:updateloginprofile iam:updateassumerolepolicy iam:addusertogroup sts:assumerole`
	// looking AWS actions show how things are set up, or write logs and metrics.
	looking Pattern = "describe* list* putmetricdata putlogevents createlogstream createloggroup puttracesegments puttelemetryrecords"
)

// Extent is how much an AWS action is allowed on.
type Extent uint8

// The extents.
const (
	// Named resources are given to the policy's own identity.
	Named Extent = iota
	// Wide is anything between the other two.
	Wide
	// Everything is every resource, with no condition.
	Everything
)

// RankAction tells how much harm an AWS action can do.
func RankAction(action string, extent Extent) report.Severity {
	action = strings.ToLower(action)
	_, verb, _ := strings.Cut(action, ":")
	switch {
	case action == "*" || action == "*:*" || action == "iam:*" || extent == Everything && escalating.Matches(action):
		return report.High
	case looking.Matches(verb):
		return report.Low
	case extent == Named && !hasWord(action, "*", "iam:", "sts:", "kms:", "secret", "delete", "purge", "terminate", "policy", "acl", "updatefunction", "modify"):
		return report.Low
	// Most of what starts with "get" reads settings. The rest reads data or credentials.
	case strings.HasPrefix(verb, "get") && !hasWord(verb, "*", "secret", "parameter", "password", "token", "credential", "object", "item", "record"):
		return report.Low
	}
	return report.Medium
}

// reading permissions are those of Google, Azure and Kubernetes that change
// nothing, and AWS's managed policies of that sort.
const reading Pattern = "*.get *.list */read get list watch List *ReadOnlyAccess"

// RankPermission tells how much harm a role's permission can do. In Kubernetes
// it has two parts, a verb and a resource.
func RankPermission(parts ...string) report.Severity {
	whole := strings.Join(parts, " ")
	switch {
	case strings.Trim(whole, "* ") == "" || whole == "Microsoft.Authorization/*" || parts[0] == "escalate" || parts[0] == "impersonate":
		return report.High
	case reading.Matches(parts[0]) && !hasWord(strings.ToLower(whole), "secret", " *", "objects.get", "policy/readonly"):
		return report.Low
	}
	return report.Medium
}

// RankMember tells how much harm a binding's new member can do. A group or a service
// account that may only view is routine. A person or a domain may be a stranger.
func RankMember(member string, binding *plan.Value) report.Severity {
	if binding.Get("role").Scalar().HasSuffix("iewer") && Pattern("group:* serviceAccount:*").Matches(member) ||
		binding.Lookup("role_ref.name").Scalar() == "view" {
		return report.Low
	}
	return report.Medium
}

// IsSharedIssuer reports whether a principal is an OIDC provider whose tokens
// every customer of a public service can get.
func IsSharedIssuer(principal string) bool {
	return Pattern("*/token.actions.githubusercontent.com */gitlab.com */app.terraform.io").Matches(principal)
}

// IsAnySubject reports whether a pattern for a token's subject leaves its owner open.
func IsAnySubject(pattern string) bool {
	start, _, isOpen := strings.Cut(pattern, "*")
	return isOpen && Pattern("repo: repo project_path: organization:").Matches(start) || strings.HasPrefix(pattern, "*")
}

// IsPrivateByPlace reports whether "*" in a type's policy means only those who can
// reach the object anyway.
func IsPrivateByPlace(resourceType string) bool {
	return Pattern("aws_vpc_endpoint aws_vpc_endpoint_policy aws_efs_file_system_policy").Matches(resourceType)
}

// GrantsToIdentity reports whether a type's policy gives rights to its holder. One
// of an organization only sets limits, however much it allows.
func GrantsToIdentity(resourceType string) bool {
	return Pattern("aws_iam_* aws_ssoadmin_permission_set_inline_policy").Matches(resourceType)
}

// NamesResources reports whether a policy's resource is some objects, and not all of a kind.
func NamesResources(pattern string) bool {
	start, _, isOpen := strings.Cut(pattern, "*")
	return pattern != "" && (!isOpen || strings.HasSuffix(start, "/") && strings.HasPrefix(start, "arn:aws:s3:::") || strings.Count(start, "/") > 1)
}

// IsService reports whether a principal is one of AWS's own services.
func IsService(principal string) bool {
	return strings.HasSuffix(principal, ".amazonaws.com") && !strings.ContainsAny(principal, ":/") && !strings.HasPrefix(principal, "cognito-identity")
}

// RulesData reports whether an action is all of a service that holds data, keys or code.
func RulesData(action string) bool {
	service, verb, _ := strings.Cut(strings.ToLower(action), ":")
	return verb == "*" && Pattern("s3 kms secretsmanager ssm dynamodb rds ec2 lambda").Matches(service)
}
