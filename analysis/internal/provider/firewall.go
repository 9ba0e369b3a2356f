package provider

// Firewall names the attributes of a type that holds inbound rules.
type Firewall struct {
	// Rules holds the rules. It is empty where the resource is one rule.
	Rules   string
	Sources []string
	// Unless maps attributes to the value that makes a rule outbound, a denial or off.
	Unless map[string]string
	// Only is an attribute with the value that makes a rule admit, if there is one.
	Only [2]string
	// Allowed holds a rule's protocols and ports, where they are blocks of their own.
	Allowed  string
	Protocol string
	// Ranges hold "22" or "8000-8100". Without any, from_port and to_port do.
	Ranges []string
}

var (
	awsSources = []string{"cidr_blocks", "ipv6_cidr_blocks"}
	awsGroup   = Firewall{Rules: "ingress", Sources: awsSources, Protocol: "protocol"}

	googlePolicyRule = Firewall{
		Sources: []string{"match.src_ip_ranges"}, Unless: map[string]string{"direction": "EGRESS", "disabled": "true"}, Only: [2]string{"action", "allow"},
		Allowed: "match.layer4_configs", Protocol: "ip_protocol", Ranges: []string{"ports"},
	}

	azureSources = []string{"source_address_prefix", "source_address_prefixes"}
	azureUnless  = map[string]string{"direction": "Outbound", "access": "Deny"}
	azureRanges  = []string{"destination_port_range", "destination_port_ranges"}
)

var firewalls = map[string]Firewall{
	"aws_security_group":                  awsGroup,
	"aws_default_security_group":          awsGroup,
	"aws_security_group_rule":             {Sources: awsSources, Unless: map[string]string{"type": "egress"}, Protocol: "protocol"},
	"aws_vpc_security_group_ingress_rule": {Sources: []string{"cidr_ipv4", "cidr_ipv6"}, Protocol: "ip_protocol"},
	"google_compute_firewall": {
		Sources: []string{"source_ranges"}, Unless: map[string]string{"direction": "EGRESS", "disabled": "true"},
		Allowed: "allow", Protocol: "protocol", Ranges: []string{"ports"},
	},
	"google_compute_firewall_policy_rule":                googlePolicyRule,
	"google_compute_network_firewall_policy_rule":        googlePolicyRule,
	"google_compute_region_network_firewall_policy_rule": googlePolicyRule,
	"azurerm_network_security_rule":                      {Sources: azureSources, Unless: azureUnless, Protocol: "protocol", Ranges: azureRanges},
	"azurerm_network_security_group": {
		Rules: "security_rule", Sources: azureSources, Unless: azureUnless, Protocol: "protocol", Ranges: azureRanges,
	},
}

// FirewallOf tells how a type writes its inbound rules.
func FirewallOf(resourceType string) (Firewall, bool) {
	firewall, ok := firewalls[resourceType]
	return firewall, ok
}
