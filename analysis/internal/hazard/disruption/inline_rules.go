package disruption

import (
	"fmt"
	"slices"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// InlineRules finds an update that drops, from a resource's own list of rules,
// one that a separate resource manages.
var InlineRules = rule.Rule{Name: "inline-rules", Kind: report.Disruption, OnPlan: inlineRules}

// separateRule is a type that manages one entry of another resource's list.
type separateRule struct {
	resourceType, list string
	// owner holds the other resource's attribute ownerID.
	owner, ownerID string
	// when is an attribute and its value, where the type serves several lists.
	when [2]string
	// same pairs the type's attributes with the entry's, where they hold the same.
	same [][2]string
}

var (
	ports     = [][2]string{{"from_port", "from_port"}, {"to_port", "to_port"}}
	sources   = slices.Concat(ports, [][2]string{{"cidr_blocks", "cidr_blocks"}, {"source_security_group_id", "security_groups"}})
	vpcSource = slices.Concat(ports, [][2]string{{"cidr_ipv4", "cidr_blocks"}, {"referenced_security_group_id", "security_groups"}})
	numbers   = [][2]string{{"rule_number", "rule_no"}}
	names     = [][2]string{{"name", "name"}}
)

var separateRules = map[string][]separateRule{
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

// standing is a separate rule that the plan leaves as it is.
type standing struct {
	address string
	values  *plan.Value
}

func inlineRules(p *rule.Plan) (findings []*report.Finding) {
	byOwner := map[string]map[string][]standing{}
	for c := range p.Managed() {
		if !c.Updates() {
			continue
		}
		for _, kind := range separateRules[c.Type()] {
			old, planned, differs := c.Edit(kind.list)
			if !differs || planned.Is(plan.Unknown) {
				continue
			}
			if byOwner[kind.resourceType] == nil {
				byOwner[kind.resourceType] = kind.standingRules(p)
			}
			separate := byOwner[kind.resourceType][string(c.Before().Get(kind.ownerID).Scalar())]
			at := slices.IndexFunc(separate, func(s standing) bool { return kind.isIn(s.values, old) && !kind.isIn(s.values, planned) })
			if at >= 0 {
				findings = append(findings, c.Owns(kind.finding(c, separate[at].address)))
				break
			}
		}
	}
	return findings
}

func (k separateRule) standingRules(p *rule.Plan) map[string][]standing {
	byOwner := map[string][]standing{}
	for _, entry := range p.Resources {
		if entry.Type == k.resourceType && entry.LeavesAlone() && !entry.Address.IsData() {
			values := entry.Before()
			owner := values.Get(k.owner).Scalar()
			byOwner[string(owner)] = append(byOwner[string(owner)], standing{entry.Address.Text, values})
		}
	}
	return byOwner
}

// isIn reports whether a list has, or may have, an entry for the separate rule.
func (k separateRule) isIn(separate, list *plan.Value) bool {
	if separate.Get(k.when[0]).Scalar() != plan.Text(k.when[1]) {
		return false
	}
	return slices.ContainsFunc(rule.Elements(list), func(entry *plan.Value) bool {
		for _, pair := range k.same {
			held := entry.Get(pair[1])
			for _, wanted := range rule.Elements(separate.Get(pair[0])) {
				if !held.HasUnknown() && !held.Any(wanted.Equal) {
					return false
				}
			}
		}
		return true
	})
}

func (k separateRule) finding(c *rule.Change, separate string) *report.Finding {
	return &report.Finding{
		Severity: report.Medium, Confidence: report.Likely, Attribute: k.list, Upstream: separate,
		Title:    "Inline rules drop another resource's rule",
		Message:  fmt.Sprintf("This drops what %s manages. The next apply puts it back, and so on.", separate),
		Evidence: []string{fmt.Sprintf("%s is set here, so it removes every entry that it does not list.", k.list)},
		Remedy:   fmt.Sprintf("Use inline %s or separate resources, not both. %[1]s = [] counts as inline.", k.list),
		Source:   c.Snippet(k.list),
	}
}
