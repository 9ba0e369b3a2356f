package provider

import (
	"slices"
	"strings"
)

// WithoutDefaults returns the attribute that a provider merges with its own
// defaults to make the named one, such as "tags" for "tags_all", or "".
func WithoutDefaults(merged string) string {
	switch merged {
	case "tags_all":
		return "tags"
	case "terraform_labels", "effective_labels":
		return "labels"
	case "effective_annotations":
		return "annotations"
	}
	return ""
}

// Mirrored returns the attribute that a provider copies into the named one, or "".
func Mirrored(mirror string) string {
	switch mirror {
	case "output":
		return "input"
	case "object":
		return "manifest"
	}
	return WithoutDefaults(mirror)
}

// IsTags reports whether an attribute holds tags or labels, with or without
// the provider's defaults.
func IsTags(attribute string) bool {
	original := WithoutDefaults(attribute)
	return attribute == "tags" || attribute == "labels" || original == "tags" || original == "labels"
}

// IsName reports whether an attribute tends to tell its object from all others.
func IsName(attribute string) bool {
	switch attribute {
	case "name", "name_prefix", "bucket", "identifier", "family", "filename", "key", "metadata", "cidr_block":
		return true
	}
	return strings.HasSuffix(attribute, "_name") || strings.HasSuffix(attribute, "_identifier")
}

// IsIdentifier reports whether other objects refer to an object by this attribute.
func IsIdentifier(attribute string) bool {
	return attribute == "id" || attribute == "arn" || attribute == "name" || attribute == "self_link"
}

// IsAccountWide reports whether a computed attribute has the same value all over
// an account, so that finding the value elsewhere proves nothing.
func IsAccountWide(attribute string) bool {
	switch attribute {
	case "owner_id", "owner", "account_id", "registry_id", "region", "location", "project", "tenant_id", "availability_zone_id":
		return true
	}
	return WithoutDefaults(attribute) != ""
}

// ElementNames returns the members that give an element of a list its name, in
// the order in which they are tried.
func ElementNames() []string {
	return []string{"name", "Name", "key", "Key", "Sid", "sid", "device_name"}
}

// DescribesElement reports whether a member helps a reader to tell which element
// of a list is meant.
func DescribesElement(member string) bool {
	switch member {
	case "id", "Effect", "effect", "protocol", "from_port", "to_port", "rule_no", "path_pattern", "priority":
		return true
	}
	return slices.Contains(ElementNames(), member)
}

// Renders reports whether a data source of this type only formats its arguments,
// and looks nothing up.
func Renders(dataType string) bool {
	return strings.HasSuffix(dataType, "_document") || strings.HasSuffix(dataType, "_documents") ||
		strings.HasSuffix(dataType, "cloudinit_config") || strings.HasPrefix(dataType, "template_") ||
		strings.HasPrefix(dataType, "archive_") ||
		dataType == "google_iam_policy" || dataType == "null_data_source" || dataType == "helm_template"
}
