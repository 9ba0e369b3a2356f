package provider

import (
	"slices"
	"strings"
)

// lastWord returns the end of a name, in lower case.
func lastWord(name string) string {
	return strings.ToLower(name[strings.LastIndexAny(name, "_-./:")+1:])
}

// Locates reports whether an attribute says what an object is called or where it
// is, and not how it is set up.
func Locates(attribute string) bool {
	switch attribute {
	case "image_id", "policy_arn", "role_definition_id", "role_definition_name", "sku_name", "parameter_group_name", "key_name":
		return false
	}
	return slices.Contains([]string{
		"id", "arn", "name", "identifier", "bucket", "url", "uri", "endpoint", "address", "fqdn", "domain", "hostname", "link", "email",
		"region", "location", "zone", "project", "account", "namespace", "prefix", "hex",
	}, lastWord(attribute))
}

// NamesEnvironment reports whether a variable or a tag is one that tells environments apart.
func NamesEnvironment(name string) bool {
	return slices.Contains([]string{"env", "environment", "stage", "workspace", "region", "location", "account", "project", "subscription", "prefix", "domain"},
		lastWord(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), "_id"), "_name")))
}
