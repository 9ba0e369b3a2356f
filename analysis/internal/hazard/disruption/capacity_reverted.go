package disruption

import (
	"fmt"
	"strings"

	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// CapacityReverted finds an update that takes back capacity which was added
// outside Terraform, usually by an autoscaler.
var CapacityReverted = rule.Rule{Name: "capacity-reverted", Kind: report.Disruption, OnChange: capacityReverted}

var capacities = map[string][]string{
	"aws_autoscaling_group":                        {"desired_capacity", "max_size"},
	"aws_eks_node_group":                           {"scaling_config.desired_size"},
	"aws_ecs_service":                              {"desired_count"},
	"aws_dynamodb_table":                           {"read_capacity", "write_capacity"},
	"aws_kinesis_stream":                           {"shard_count"},
	"google_container_node_pool":                   {"node_count"},
	"google_compute_instance_group_manager":        {"target_size"},
	"google_compute_region_instance_group_manager": {"target_size"},
	"azurerm_kubernetes_cluster":                   {"default_node_pool.node_count"},
	"azurerm_kubernetes_cluster_node_pool":         {"node_count"},
	"azurerm_linux_virtual_machine_scale_set":      {"instances"},
	"azurerm_windows_virtual_machine_scale_set":    {"instances"},
	"kubernetes_deployment":                        {"spec.replicas"},
	"kubernetes_stateful_set":                      {"spec.replicas"},
}

func capacityReverted(c *rule.Change) *report.Finding {
	if c.Drift == nil || !c.Updates() {
		return nil
	}
	for _, path := range capacities[provider.Unversioned(c.Type())] {
		saved, _ := c.Plan.Secrets.Values(c.Drift)
		applied, live, planned := saved.Lookup(path), c.Before().Lookup(path), c.After().Lookup(path)
		if !rule.Below(applied, live) || !rule.Below(planned, live) {
			continue
		}
		return &report.Finding{
			Severity: report.High, Confidence: report.Proven, Attribute: rule.Attribute(path),
			Title:   "Capacity scaled up outside Terraform is taken back",
			Message: fmt.Sprintf("%s falls from %s to %s, although it was raised outside Terraform.", path, c.Plan.Show(live), c.Plan.Show(planned)),
			Evidence: []string{
				fmt.Sprintf("Terraform last saw %s, and found %s when it refreshed.", c.Plan.Show(applied), c.Plan.Show(live)),
			},
			Remedy: "If an autoscaler owns the number, ignore it. If not, raise it in the code.",
			Paste:  fmt.Sprintf("lifecycle {\n  ignore_changes = [%s]\n}\n", indexed(path)),
			Source: c.Snippet(rule.Attribute(path)),
		}
	}
	return nil
}

// indexed writes a dotted path through nested blocks as ignore_changes needs it.
func indexed(path string) string { return strings.ReplaceAll(path, ".", "[0].") }
