package provider

import (
	"slices"
	"strings"
)

// safeguardWords are the words by which a switch of any type shows what it is
// for. The first row that fits counts.
var safeguardWords = []struct {
	words []string
	Effect
}{
	{[]string{"debug", "copy_tags", "append_writes", "exclude_", "final_"}, Effect{}},
	{[]string{"deletion_protection", "delete_protection", "termination_protection", "drop_protection"}, deletable},
	{[]string{"backup", "point_in_time", "versioning", "soft_delete", "purge_protection", "immutab", "object_lock", "locked"}, unrecoverable},
	{[]string{"multi_az", "zone_redundan", "zone_awareness", "automatic_failover"}, oneZone},
	{[]string{"audit", "logging", "flow_log", "access_logs", "log_file_validation", "multi_region_trail", "threat_detection", "scan_on_push"}, unrecorded},
	{[]string{"encrypt", "key_rotation", "sse_enabled"}, unencrypted},
	{[]string{"https_only", "https_traffic_only", "enforce_https", "require_ssl", "require_tls", "ssl_enforcement"}, plainText},
	{[]string{"network_policy", "private_cluster", "private_nodes", "enable_private_endpoint", "shielded_nodes", "based_access_control"}, lowered},
}

var (
	// bareSwitches take their meaning from the block that they stand in.
	bareSwitches = []string{"enabled", "enable", "disabled", "status", "state"}
	switchedOn   = []string{"true", "Enabled", "ENABLED", "On", "ACTIVE", "PROTECTED", "DELETE_PROTECTION_ENABLED", "POINT_IN_TIME_RECOVERY_ENABLED"}
)

// SwitchAt recognizes a safeguard by its name alone, on any type.
func SwitchAt(path string) (Setting, bool) {
	name := Leaf(path)
	if block, isNested := strings.CutSuffix(path, "."+name); isNested && slices.Contains(bareSwitches, name) {
		name = Leaf(block) + "_" + name
	}
	for _, kind := range safeguardWords {
		if !hasWord(name, kind.words...) {
			continue
		}
		if hasWord(name, "disable", "skip_", "delete_automated") {
			return Setting{Effect: kind.Effect, Unsafe: []string{"true"}}, kind.Harm != 0
		}
		return Setting{Effect: kind.Effect, Safe: switchedOn}, kind.Harm != 0
	}
	return Setting{}, false
}
