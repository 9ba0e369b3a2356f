package access

import (
	"slices"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// GrantWidened finds a role that gains permissions, or a binding that gains members.
var GrantWidened = rule.Rule{Name: "grant-widened", Kind: report.Access, OnChange: grantWidened}

// grantList is an attribute that lists members or permissions.
type grantList struct {
	path, what string
	// fields are those of each block that, combined, make one grant. There are
	// none for a list of strings.
	fields []string
}

func members(path string, fields ...string) grantList { return grantList{path, "members", fields} }

func permissions(path string, fields ...string) grantList {
	return grantList{path, "permissions", fields}
}

var (
	kubernetesRole    = []grantList{permissions("rule", "verbs", "resources")}
	kubernetesBinding = []grantList{members("subject", "name")}
)

var grantLists = map[string][]grantList{
	"aws_iam_role":              {permissions("managed_policy_arns")},
	"aws_iam_policy_attachment": {members("roles"), members("users"), members("groups")},
	"aws_iam_group_membership":  {members("users")},
	"google_iam_binding":        {members("members")},
	"google_iam_custom_role":    {permissions("permissions")},
	"azurerm_role_definition":   {permissions("permissions.actions"), permissions("permissions.data_actions")},
	"azurerm_key_vault_access_policy": {
		permissions("key_permissions"), permissions("secret_permissions"), permissions("certificate_permissions"),
	},
	"kubernetes_role":                 kubernetesRole,
	"kubernetes_cluster_role":         kubernetesRole,
	"kubernetes_role_binding":         kubernetesBinding,
	"kubernetes_cluster_role_binding": kubernetesBinding,
}

func grantWidened(c *rule.Change) *report.Finding {
	if !c.Writes() || c.Shown.Action == report.Create {
		return nil
	}
	for _, list := range grantLists[family(c.Type())] {
		gained := list.beyond(c.Plan, c.After(), c.Before())
		if len(gained) == 0 {
			continue
		}
		attribute := rule.Attribute(list.path)
		return &report.Finding{
			Severity: report.Medium, Confidence: report.Proven, Attribute: attribute,
			Title: "Gains " + list.what, Message: list.path + " gains " + rule.List(gained) + ".",
			Evidence: []string{"The old " + list.path + " grants none of these."},
			Remedy:   needed, Source: c.Snippet(attribute),
		}
	}
	return nil
}

// beyond lists, masked, the known grants that object has and other lacks.
func (l grantList) beyond(p *rule.Plan, object, other *plan.Value) (shown []string) {
	held := l.grants(other)
	for _, grant := range l.grants(object) {
		covers := func(wider []*plan.Value) bool {
			return slices.EqualFunc(wider, grant, func(a, b *plan.Value) bool { return a.Text == "*" || a.Equal(b) })
		}
		if slices.ContainsFunc(held, covers) {
			continue
		}
		words := make([]string, len(grant))
		for i, part := range grant {
			words[i] = p.Word(part)
		}
		shown = append(shown, strings.Join(words, " "))
	}
	return shown
}

func (l grantList) grants(object *plan.Value) (all [][]*plan.Value) {
	for _, entry := range rule.Elements(object.Lookup(l.path)) {
		if len(l.fields) == 0 && entry.Is(plan.String) {
			all = append(all, []*plan.Value{entry})
		} else if len(l.fields) > 0 {
			all = append(all, combinations(entry, l.fields)...)
		}
	}
	return all
}

func combinations(block *plan.Value, fields []string) (all [][]*plan.Value) {
	if len(fields) == 0 {
		return [][]*plan.Value{nil}
	}
	for _, rest := range combinations(block, fields[1:]) {
		for value := range block.Get(fields[0]).Scalars() {
			all = append(all, append([]*plan.Value{value}, rest...))
		}
	}
	return all
}
