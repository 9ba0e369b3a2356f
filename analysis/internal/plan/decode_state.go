package plan

import (
	"strings"

	"planreview/analysis/internal/addr"
)

type stateJSON struct {
	Values struct {
		Outputs map[string]struct {
			Sensitive bool `json:"sensitive"`
			Value     raw  `json:"value"`
		} `json:"outputs"`
		Root stateModuleJSON `json:"root_module"`
	} `json:"values"`
}

type stateModuleJSON struct {
	Address   string            `json:"address"`
	Resources []storedJSON      `json:"resources"`
	Children  []stateModuleJSON `json:"child_modules"`
}

type storedJSON struct {
	Address   string       `json:"address"`
	Index     raw          `json:"index"`
	Deposed   string       `json:"deposed_key"`
	Tainted   bool         `json:"tainted"`
	DependsOn dependencies `json:"depends_on"`
	Values    raw          `json:"values"`
	Sensitive raw          `json:"sensitive_values"`
}

func (p *Plan) readState(state *stateJSON) {
	p.StateOutputs = map[string]*Value{}
	for name, output := range state.Values.Outputs {
		p.StateOutputs[name] = parseMarked(output.Value, "", "")
		if output.Sensitive {
			p.StateOutputs[name].MarkSensitive()
		}
	}
	p.readStateModule(&state.Values.Root)
}

func (p *Plan) readStateModule(module *stateModuleJSON) {
	for i := range module.Resources {
		stored := &module.Resources[i]
		p.State = append(p.State, &Stored{
			Address: addr.Parse(stored.fullAddress(module.Address)),
			Deposed: stored.Deposed, IsTainted: stored.Tainted, DependsOn: stored.DependsOn,
			values: stored.Values, sensitive: stored.Sensitive,
		})
	}
	for i := range module.Children {
		p.readStateModule(&module.Children[i])
	}
}

// fullAddress adds the module and the instance key, which Terraform 0.12 leaves out.
func (s *storedJSON) fullAddress(module string) string {
	address := s.Address
	if module != "" && !strings.HasPrefix(address, "module.") {
		address = module + "." + address
	}
	if s.Index != "" && s.Index != "null" && !strings.HasSuffix(address, "]") {
		address += "[" + string(s.Index) + "]"
	}
	return address
}
