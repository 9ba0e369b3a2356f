package access

// firewall names the attributes of a type that holds inbound rules.
type firewall struct {
	// rules holds the rules. It is empty where the resource is one rule.
	rules   string
	sources []string
	// unless maps attributes to the value that makes a rule outbound, a denial or off.
	unless map[string]string
	// allowed holds a rule's protocols and ports, where they are blocks of their own.
	allowed  string
	protocol string
	// ranges hold "22" or "8000-8100". Without any, from_port and to_port do.
	ranges []string
}

var (
	awsSources = []string{"cidr_blocks", "ipv6_cidr_blocks"}
	awsGroup   = firewall{rules: "ingress", sources: awsSources, protocol: "protocol"}

	azureSources = []string{"source_address_prefix", "source_address_prefixes"}
	azureUnless  = map[string]string{"direction": "Outbound", "access": "Deny"}
	azureRanges  = []string{"destination_port_range", "destination_port_ranges"}
)

var firewalls = map[string]firewall{
	"aws_security_group":                  awsGroup,
	"aws_default_security_group":          awsGroup,
	"aws_security_group_rule":             {sources: awsSources, unless: map[string]string{"type": "egress"}, protocol: "protocol"},
	"aws_vpc_security_group_ingress_rule": {sources: []string{"cidr_ipv4", "cidr_ipv6"}, protocol: "ip_protocol"},
	"google_compute_firewall": {
		sources: []string{"source_ranges"}, unless: map[string]string{"direction": "EGRESS", "disabled": "true"},
		allowed: "allow", protocol: "protocol", ranges: []string{"ports"},
	},
	"azurerm_network_security_rule": {sources: azureSources, unless: azureUnless, protocol: "protocol", ranges: azureRanges},
	"azurerm_network_security_group": {
		rules: "security_rule", sources: azureSources, unless: azureUnless, protocol: "protocol", ranges: azureRanges,
	},
}

var (
	everywhere    = []string{"0.0.0.0/0", "::/0", "*", "internet", "any"}
	protocolNames = map[string]string{
		"-1": anyProtocol, "*": anyProtocol, "1": "icmp", "58": "icmp", "icmpv6": "icmp", "6": "tcp", "17": "udp",
	}
	// webPorts are meant to be public. guardedPorts are those of remote logins,
	// file sharing, container runtimes and databases.
	webPorts     = []int{80, 443}
	guardedPorts = []int{22, 23, 445, 1433, 1521, 2049, 2375, 2379, 3306, 3389, 5432, 5439, 5900, 5985, 6379, 9200, 10250, 11211, 27017}
)
