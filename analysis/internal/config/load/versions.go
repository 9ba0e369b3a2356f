package load

import (
	"errors"
	"strings"

	"github.com/go-json-experiment/json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

const lockFile = ".terraform.lock.hcl"

// parseLockFile maps each provider's full name to its version.
func parseLockFile(content []byte) (map[string]string, error) {
	lock, err := newFile(lockFile, content).parse()
	if err != nil {
		return nil, err
	}
	versions := map[string]string{}
	for _, provider := range lock.blocksOf("provider") {
		if version := provider.literal("version").Scalar(); version != "" && len(provider.labels) == 1 {
			versions[provider.labels[0]] = string(version)
		}
	}
	return versions, nil
}

// manifest is modules.json, which says where `terraform init` put each module.
type manifest map[string]installedModule

type installedModule struct{ Key, Dir, Version string }

// parseManifest takes a saved plan's list, or a folder's object that holds one.
func parseManifest(content []byte) (manifest, error) {
	var wrapper struct{ Modules []installedModule }
	if json.Unmarshal(content, &wrapper) != nil && json.Unmarshal(content, &wrapper.Modules) != nil {
		return nil, errors.New("its list of modules, modules.json, is damaged; run `terraform init` and plan again")
	}
	installed := manifest{}
	for _, module := range wrapper.Modules {
		module.Dir = strings.ReplaceAll(module.Dir, `\`, "/")
		installed[module.Key] = module
	}
	return installed, nil
}

// manifestKey is "a.b" for module.a.module.b.
func manifestKey(module *plan.Module) string {
	var names []string
	for step := range addr.Module(module.Path).Steps() {
		names = append(names, step.Name)
	}
	return strings.Join(names, ".")
}
