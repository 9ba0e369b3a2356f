package access

import (
	"maps"
	"slices"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// AdminGranted finds a new grant of a role that can do nearly everything.
var AdminGranted = rule.Rule{Name: "admin-granted", Kind: report.Access, OnChange: adminGranted}

// adminRoles names the attribute that holds a role, and how the broad ones end.
type adminRoles struct {
	path  string
	names []string
}

var (
	awsAdmins    = adminRoles{"policy_arn", []string{"policy/AdministratorAccess", "policy/PowerUserAccess", "policy/IAMFullAccess"}}
	googleAdmins = adminRoles{"role", []string{"roles/owner", "roles/editor"}}
)

var adminGrants = map[string]adminRoles{
	"aws_iam_role_policy_attachment":  awsAdmins,
	"aws_iam_user_policy_attachment":  awsAdmins,
	"aws_iam_group_policy_attachment": awsAdmins,
	"aws_iam_policy_attachment":       awsAdmins,
	"google_iam_member":               googleAdmins,
	"google_iam_binding":              googleAdmins,
	"azurerm_role_assignment":         {"role_definition_name", []string{"Owner", "Contributor", "User Access Administrator"}},
	"kubernetes_cluster_role_binding": {"role_ref.name", []string{"cluster-admin"}},
}

func adminGranted(c *rule.Change) *report.Finding {
	roles, ok := adminGrants[family(c.Type())]
	if !ok || !c.Writes() || !slices.ContainsFunc(roles.names, c.Entry.AfterMentions) {
		return nil
	}
	_, role, differs := c.Edit(roles.path)
	isAdmin := func(name string) bool {
		return role.Scalar() == plan.Text(name) || role.Scalar().HasSuffix(plan.Text(":"+name))
	}
	if !differs || !slices.ContainsFunc(roles.names, isAdmin) || isFirstCreation(c) {
		return nil
	}
	return &report.Finding{
		Severity: report.Medium, Confidence: report.Proven, Attribute: rule.Attribute(roles.path),
		Title:    "Administrator's role granted",
		Message:  "It grants " + c.Plan.Word(role) + ", which allows nearly everything.",
		Evidence: []string{c.DescribeEdit(roles.path)},
		Remedy:   "Grant a narrower role if one is enough.",
		Source:   c.Snippet(rule.Attribute(roles.path)),
	}
}

// isFirstCreation reports whether a new grant refers to something new too, through
// one of the attributes, or through any if none is named.
func isFirstCreation(c *rule.Change, attributes ...string) bool {
	if c.Shown.Action != report.Create || c.Block == nil {
		return false
	}
	if len(attributes) == 0 {
		attributes = slices.Collect(maps.Keys(c.Block.Arguments))
	}
	for _, attribute := range attributes {
		_, reach := c.Plan.Tracer.Argument(c.Block, plan.Path{plan.Attr(attribute)})
		for _, target := range reach.Targets {
			if changes := c.Plan.Tracer.Changes(c.Entry.Address, target); len(changes) > 0 && changes[0].Actions.Create() {
				return true
			}
		}
	}
	return false
}
