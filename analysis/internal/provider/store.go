package provider

import (
	"strings"

	"planreview/analysis/report"
)

// Store is a type whose objects hold data. Its optional fields name attributes.
type Store struct {
	Noun string
	// Severity is medium for what is short-lived or can be fetched again.
	Severity report.Severity
	// Holds is set for a container of other objects, which a plan need not list.
	Holds bool
	// Force lets the delete go ahead although the object is not empty.
	Force string
	// Keep makes the delete leave the data in place.
	Keep string
	// Grace is the number of days in which the delete can be undone.
	Grace string
	// Copy is set on an object that only mirrors data that lives elsewhere.
	Copy     string
	Snapshot Snapshot
}

// Snapshot names the attributes that ask for a last copy of the data.
type Snapshot struct {
	// Name is its name, or a switch. Skip, if the type has it, overrides that.
	Skip, Name string
}

// StoreOf tells whether a type holds data.
func StoreOf(resourceType string) (Store, bool) {
	store, ok := stores[Unversioned(resourceType)]
	return store, ok
}

// Unversioned drops the API version from a Kubernetes type: kubernetes_secret
// and kubernetes_secret_v1 are the same thing.
func Unversioned(resourceType string) string {
	if strings.HasPrefix(resourceType, "kubernetes_") {
		return strings.TrimSuffix(resourceType, "_v1")
	}
	return resourceType
}
