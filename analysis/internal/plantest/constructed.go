package plantest

import (
	"cmp"
	"fmt"
	"strings"
)

// Entry is one resource change of a constructed plan. All but Address and Reason
// is JSON, and may be left empty.
type Entry struct {
	// Address is "thing.this", and Actions `["update"]`, if empty.
	Address, Actions, Reason        string
	Before, After, Unknown          string
	BeforeSensitive, AfterSensitive string
	ReplacePaths                    string
}

// Constructed is a plan that no Terraform wrote, for a corner that no real
// plan at hand reaches.
type Constructed struct {
	// Old makes it a plan of Terraform 0.13, which marks nothing.
	Old     bool
	Entries []Entry
	// RootModule is the configuration's root_module.
	RootModule string
	// Sections holds further top-level members, such as `"variables": {}`.
	Sections []string
}

// JSON writes the plan.
func (c Constructed) JSON() []byte {
	versions := `"format_version": "1.2", "terraform_version": "1.9.0"`
	if c.Old {
		versions = `"format_version": "0.1", "terraform_version": "0.13.7"`
	}
	entries := make([]string, len(c.Entries))
	for i, entry := range c.Entries {
		entries[i] = entry.json()
	}
	sections := append([]string{
		versions,
		`"resource_changes": [` + strings.Join(entries, ",") + `]`,
		`"configuration": {"root_module": ` + cmp.Or(c.RootModule, "{}") + `}`,
	}, c.Sections...)
	return []byte("{" + strings.Join(sections, ",") + "}")
}

func (e Entry) json() string {
	change := `"actions": ` + cmp.Or(e.Actions, `["update"]`)
	for _, member := range [][2]string{
		{"before", e.Before}, {"after", e.After}, {"after_unknown", e.Unknown}, {"replace_paths", e.ReplacePaths},
		{"before_sensitive", e.BeforeSensitive}, {"after_sensitive", e.AfterSensitive},
	} {
		if member[1] != "" {
			change += fmt.Sprintf(", %q: %s", member[0], member[1])
		}
	}
	address := cmp.Or(e.Address, "thing.this")
	resourceType, _, _ := strings.Cut(address, ".")
	return fmt.Sprintf(`{"address": %q, "type": %q, "action_reason": %q, "change": {%s}}`, address, resourceType, e.Reason, change)
}
