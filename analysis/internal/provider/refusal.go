package provider

import "planreview/analysis/internal/plan"

// Refusal is an update that plans, and that the provider or its service then refuses.
type Refusal struct {
	Paths []string
	// Permit is the attribute that allows the update. Without one, it is a number
	// that must not shrink.
	Permit string
	// InSource is set where the provider's own code refuses, as against its service.
	InSource bool
}

func rotation(block string) Refusal {
	refusal := Refusal{Permit: block + "temporary_name_for_rotation", InSource: true}
	for _, name := range []string{"vm_size", "os_disk_size_gb", "os_disk_type", "max_pods", "zones", "vnet_subnet_id", "pod_subnet_id", "fips_enabled"} {
		refusal.Paths = append(refusal.Paths, block+name)
	}
	return refusal
}

var refusals = map[string]Refusal{
	"aws_ebs_volume":  {Paths: []string{"size"}},
	"aws_instance":    {Paths: []string{"root_block_device.volume_size"}},
	"aws_db_instance": {Paths: []string{"allocated_storage"}},
	"google_compute_instance": {
		Paths:  []string{"machine_type", "min_cpu_platform", "service_account.email", "service_account.scopes", "enable_display", "shielded_instance_config"},
		Permit: "allow_stopping_for_update", InSource: true,
	},
	"azurerm_kubernetes_cluster":           rotation("default_node_pool."),
	"azurerm_kubernetes_cluster_node_pool": rotation(""),
}

// RefusalOf tells which updates of a type are refused.
func RefusalOf(resourceType string) (Refusal, bool) {
	refusal, ok := refusals[resourceType]
	return refusal, ok
}

// IsPermitted reports whether the planned object allows the update, or is a
// machine that is stopped anyway.
func (r Refusal) IsPermitted(old, planned *plan.Value) bool {
	return !planned.Lookup(r.Permit).IsZero() ||
		old.Get("current_status").Scalar() == "TERMINATED" || planned.Get("desired_status").Scalar() == "TERMINATED"
}
