package provider

import "strings"

// Retention is a number that says how long, or how many, are kept.
type Retention struct {
	// ZeroIsForever is set where 0, or no value, turns expiry off and not keeping.
	ZeroIsForever bool
	// Kept names what is kept.
	Kept string
}

// expiries are the limits whose names do not speak of retention.
const expiries Pattern = "default_table_expiration_ms default_partition_expiration_ms time_partitioning.expiration_ms " +
	"expiration_time *.delete_after"

// DeletesOlder reports whether a retention is known to delete what is older. Some
// others only say for how long a delete is refused.
func DeletesOlder(path string) bool {
	return expiries.Matches(path) ||
		Pattern("retention_in_days retention_days retention_period backup_retention_* message_retention_*").Matches(path)
}

// RetentionAt recognizes a retention by its name, on any type.
func RetentionAt(resourceType, path string) (Retention, bool) {
	name := Leaf(path)
	if name == "days" || name == "count" {
		name = Leaf(strings.TrimSuffix(path, "."+name))
	}
	switch {
	case expiries.Matches(path), path == "default_ttl" && strings.HasPrefix(resourceType, "azurerm_cosmosdb_"):
		return Retention{true, "data"}, true
	case !hasWord(name, "retention", "retain") || hasWord(name, "insights", "max_", "min_", "_mb"):
		return Retention{}, false
	case hasWord(path, "backup", "snapshot", "delete", "retention_policy") || hasWord(resourceType, "backup"):
		return Retention{false, "backups or old versions"}, true
	case hasWord(resourceType, "_log"):
		return Retention{true, "logs"}, true
	}
	return Retention{path == "retention_days", "data"}, true
}
