package disruption

import (
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// ServiceReplaced finds the replacement of something that runs workloads or has
// an address, and the destruction of what cannot be had again.
var ServiceReplaced = rule.Rule{Name: "service-replaced", Kind: report.Disruption, OnChange: serviceReplaced}

type service struct {
	noun, effect string
	severity     report.Severity
	// alsoDeleted is set where a plain delete deserves the warning too.
	alsoDeleted bool
}

var (
	cluster      = service{"cluster", "Every workload in it is lost, and so is its endpoint.", report.High, true}
	nodeGroup    = service{"node group", "Every node in it is terminated.", report.Medium, false}
	instance     = service{"instance", "Its own disks and its addresses go with it.", report.Medium, true}
	address      = service{"address", "It is released, and may not be had again.", report.Medium, true}
	loadBalancer = service{"load balancer", "Its address changes.", report.Medium, false}
	gateway      = service{"gateway", "Connections through it are cut.", report.Medium, false}
	workload     = service{"workload", "All its pods or tasks stop.", report.Medium, false}
)

var services = map[string]service{
	"aws_eks_cluster":             cluster,
	"aws_eks_node_group":          nodeGroup,
	"aws_autoscaling_group":       nodeGroup,
	"aws_instance":                instance,
	"aws_eip":                     address,
	"aws_lb":                      loadBalancer,
	"aws_alb":                     loadBalancer,
	"aws_elb":                     loadBalancer,
	"aws_cloudfront_distribution": {"distribution", "Its domain name changes.", report.Medium, false},
	"aws_nat_gateway":             gateway,
	"aws_vpn_connection":          gateway,
	"aws_ecs_service":             workload,

	"google_container_cluster":      cluster,
	"google_container_node_pool":    nodeGroup,
	"google_compute_instance":       instance,
	"google_compute_address":        address,
	"google_compute_global_address": address,
	"google_compute_router_nat":     gateway,

	"azurerm_kubernetes_cluster":           cluster,
	"azurerm_kubernetes_cluster_node_pool": nodeGroup,
	"azurerm_linux_virtual_machine":        instance,
	"azurerm_windows_virtual_machine":      instance,
	"azurerm_virtual_machine":              instance,
	"azurerm_public_ip":                    address,
	"azurerm_nat_gateway":                  gateway,
	"azurerm_virtual_network_gateway":      gateway,

	"kubernetes_service":      {"service", "Its address changes.", report.Medium, false},
	"kubernetes_deployment":   workload,
	"kubernetes_stateful_set": workload,
	"helm_release":            workload,
}

// creationOnly starts the names of attributes that matter only at creation, and
// that an upgrade of the provider has been seen to turn into a replacement.
const creationOnly = "bootstrap_"

func serviceReplaced(c *rule.Change) *report.Finding {
	if !c.Destroys() || c.Shown.Deposed != "" {
		return nil
	}
	known, ok := services[provider.Unversioned(c.Type())]
	if !ok || !c.Creates() && !known.alsoDeleted {
		return nil
	}
	attribute := c.ForcingAttribute()
	finding := &report.Finding{
		Severity: known.severity, Confidence: report.Proven, Attribute: attribute,
		Title:    rule.Capital(known.noun) + " " + c.Fate(),
		Message:  "The " + known.noun + " is " + c.Fate() + ". " + known.effect,
		Evidence: c.WhyDestroyed(),
		Remedy:   "Check that nothing still depends on it.",
		Source:   c.Snippet(attribute),
	}
	if c.Creates() && !c.Shown.CreateFirst {
		finding.Evidence = append(finding.Evidence, "The old one goes first, so there is none until the new one is ready.")
	}
	if c.Entry.BeforeMentions("disable_api_termination") && c.Before().Get("disable_api_termination").IsTrue() {
		finding.Evidence = append(finding.Evidence, "disable_api_termination is true, but the provider may turn it off and go ahead.")
	}
	for _, trigger := range c.Shown.Triggers {
		if strings.Contains(trigger.Path, creationOnly) {
			finding.Remedy = trigger.Path + " matters only at creation. Add it to ignore_changes."
			return finding
		}
	}
	switch {
	case c.ForcedOnlyByUnknowns():
		finding.Message += " Only an unknown value forces this."
		c.Upstream(attribute).Explain(finding)
		fallthrough
	case c.Creates():
		finding.Remedy = "Apply when an interruption is acceptable, or undo what forces the replacement."
	}
	return finding
}
