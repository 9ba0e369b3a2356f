// Package provider owns what is known about resource types: which hold data, which
// have unique names, which settings guard them, and how they relate to one another.
// Attribute paths are dotted, and look into nested blocks.
package provider

import (
	"slices"

	"planreview/analysis/internal/plan"
)

// Protection is a setting that makes a delete fail.
type Protection struct {
	Path string
	// Documented is set where the provider's documentation was checked, and all
	// its versions agree. Elsewhere the setting is recognized by its name alone.
	Documented bool
}

// protections maps each setting to the value that turns it on, besides true.
// Their names are distinctive enough to need no list of types.
var protections = []struct{ path, on string }{
	{"deletion_protection", "ACTIVE"},
	{"deletion_protection", "PROTECTED"},
	{"deletion_protection_enabled", ""},
	{"settings.deletion_protection_enabled", ""},
	{"enable_deletion_protection", ""},
	{"enable_drop_protection", ""},
	{"delete_protection", ""},
	{"delete_protection_state", "DELETE_PROTECTION_ENABLED"},
	{"termination_protection", ""},
	{"termination_protection_enabled", ""},
	{"disable_api_termination", ""},
	{"deletion_policy", "PREVENT"},
}

// unprotected lists the types whose setting guards something else.
var unprotected = []string{"aws_launch_template", "aws_spot_instance_request", "google_backup_dr_restore_workload"}

// liftedProtections lists the types whose provider turns the protection off by
// itself, unless it is new enough to have the named switch and that is false.
var liftedProtections = map[string]string{"aws_instance": "force_destroy"}

// MayBeProtected tells without parsing whether an old object can have a protection.
func MayBeProtected(entry *plan.Change) bool {
	return liftedProtections[entry.Type] != "" || entry.BeforeMentions("protection") || entry.BeforeMentions("PREVENT")
}

// ActiveProtection returns the protection that is on in an object.
func ActiveProtection(resourceType string, object *plan.Value) (Protection, bool) {
	lifter, liftable := liftedProtections[resourceType]
	if slices.Contains(unprotected, resourceType) || liftable && object.Get(lifter).Scalar() != "false" {
		return Protection{}, false
	}
	for _, protection := range protections {
		if value := object.Lookup(protection.path); value.IsTrue() || protection.on != "" && value.Scalar() == plan.Text(protection.on) {
			provider := Cloud(resourceType)
			return Protection{protection.path, !liftable && (provider == "aws" || provider == "google")}, true
		}
	}
	return Protection{}, false
}

// ProtectionSetting returns the protection that an object has, on or off, or "".
func ProtectionSetting(object *plan.Value) string {
	for _, protection := range protections {
		if object.Lookup(protection.path).Is(plan.Bool) {
			return protection.path
		}
	}
	return ""
}
