package disruption

import "planreview/analysis/report"

// interruption is what some edits do to a running service.
type interruption struct {
	title, effect, remedy string
	severity              report.Severity
}

var (
	machineRestarts = interruption{
		"Instance restarts", "stops the instance and starts it again",
		"Apply when it may be down. A public address that is not reserved will change.", report.Medium,
	}
	databaseRestarts = interruption{
		"Database restarts", "restarts the database or fails it over", "Apply when a short outage is acceptable.", report.Medium,
	}
	nodesRoll = interruption{
		"Nodes roll", "replaces the nodes one after another", "Check that the workloads can be drained.", report.Medium,
	}
	clusterUpgrades = interruption{
		"Cluster upgraded", "upgrades the cluster, which cannot simply be undone",
		"Check that nothing uses an API that the new version drops.", report.Medium,
	}
	podsRoll = interruption{
		"Pods roll", "restarts the pods", "Check that enough replicas stay up meanwhile.", report.Low,
	}
)

// restartingEdits lists the attributes of a type that interrupt it.
type restartingEdits struct {
	interruption
	paths []string
	// onlyWith is a block without which nothing happens to what is running.
	onlyWith string
}

func on(what interruption, paths ...string) restartingEdits {
	return restartingEdits{interruption: what, paths: paths}
}

var restarts = map[string]restartingEdits{
	"aws_instance": on(machineRestarts, "instance_type", "user_data", "user_data_base64"),

	"aws_db_instance":                   on(databaseRestarts, "instance_class", "engine_version", "port"),
	"aws_rds_cluster":                   on(databaseRestarts, "engine_version", "port"),
	"aws_rds_cluster_instance":          on(databaseRestarts, "instance_class"),
	"aws_elasticache_cluster":           on(databaseRestarts, "node_type", "engine_version"),
	"aws_elasticache_replication_group": on(databaseRestarts, "node_type", "engine_version"),
	"aws_eks_cluster":                   on(clusterUpgrades, "version"),
	"aws_eks_node_group":                on(nodesRoll, "version", "release_version", "launch_template.version"),
	"aws_autoscaling_group": {
		interruption: nodesRoll, onlyWith: "instance_refresh",
		paths: []string{"launch_configuration", "launch_template", "mixed_instances_policy"},
	},

	"google_compute_instance":      on(machineRestarts, "machine_type", "min_cpu_platform", "service_account", "shielded_instance_config"),
	"google_sql_database_instance": on(databaseRestarts, "database_version", "settings.tier", "settings.availability_type"),
	"google_container_cluster":     on(clusterUpgrades, "min_master_version"),
	"google_container_node_pool": on(nodesRoll,
		"version", "node_config.machine_type", "node_config.image_type", "node_config.disk_size_gb", "node_config.disk_type"),

	"azurerm_linux_virtual_machine":      on(machineRestarts, "size"),
	"azurerm_windows_virtual_machine":    on(machineRestarts, "size"),
	"azurerm_postgresql_flexible_server": on(databaseRestarts, "sku_name", "version"),
	"azurerm_mysql_flexible_server":      on(databaseRestarts, "sku_name"),
	"azurerm_kubernetes_cluster": on(nodesRoll,
		"kubernetes_version", "default_node_pool.orchestrator_version", "default_node_pool.vm_size"),
	"azurerm_kubernetes_cluster_node_pool": on(nodesRoll, "orchestrator_version", "vm_size"),

	"kubernetes_deployment":   on(podsRoll, "spec.template"),
	"kubernetes_stateful_set": on(podsRoll, "spec.template"),
	"kubernetes_daemonset":    on(podsRoll, "spec.template"),
	"kubernetes_daemon_set":   on(podsRoll, "spec.template"),
}
