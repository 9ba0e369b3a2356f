package loss

import (
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// manifestKinds tells where a type that can hold any Kubernetes object has its kind.
var manifestKinds = map[string]string{"kubernetes_manifest": "manifest.kind", "kubectl_manifest": "kind"}

var storesByKind = map[string]provider.Store{
	"Namespace":                {Noun: "namespace", Severity: report.High, Holds: true},
	"CustomResourceDefinition": {Noun: "resource definition", Severity: report.High, Holds: true},
	"PersistentVolumeClaim":    {Noun: "volume claim", Severity: report.High},
	// Operators delete the volumes of these together with the object.
	"Cluster":       {Noun: "operator's cluster", Severity: report.Medium, Holds: true},
	"Elasticsearch": {Noun: "operator's cluster", Severity: report.Medium, Holds: true},
	"postgresql":    {Noun: "operator's cluster", Severity: report.Medium, Holds: true},
}

// storeOf also takes the deletion of a manifest for that of the object in it.
func storeOf(c *rule.Change) (provider.Store, bool) {
	if path, isManifest := manifestKinds[c.Type()]; isManifest {
		store, ok := storesByKind[string(c.Before().Lookup(path).Scalar())]
		return store, ok
	}
	return provider.StoreOf(c.Type())
}
