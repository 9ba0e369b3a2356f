package provider

import (
	"strings"

	"planreview/analysis/internal/addr"
)

// ReadsFiles reports whether a data source's result may come from files beside the
// code, which its arguments only name.
func ReadsFiles(dataType string) bool {
	name, _, _ := strings.Cut(dataType, "_")
	return name == "archive" || name == "local" || name == "external" || name == "sops" || name == "kustomization" ||
		dataType == "helm_template" || dataType == "kubectl_path_documents"
}

// PathArguments returns the arguments of a data source that name such a file or folder.
func PathArguments(read addr.Instance) []string {
	if !read.IsData() || !ReadsFiles(read.Type()) {
		return nil
	}
	return []string{"filename", "source_file", "source_dir"}
}
