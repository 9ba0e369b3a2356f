package provider

import "strings"

// ReadsFiles reports whether a data source's result may come from files beside the
// code, which its arguments only name.
func ReadsFiles(dataType string) bool {
	name, _, _ := strings.Cut(dataType, "_")
	return name == "archive" || name == "local" || name == "external" || name == "sops" || name == "kustomization" ||
		dataType == "helm_template" || dataType == "kubectl_path_documents"
}
