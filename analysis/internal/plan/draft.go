package plan

import "slices"

// Draft returns a plan whose configuration can be added to without changing p.
// Its modules and declarations are copies. It shares entries, values and
// expressions with p, so those may be exchanged but never edited.
func (p *Plan) Draft() *Plan {
	draft := *p
	draft.Root, draft.Providers = p.Root.copyFor(nil), copyEach(p.Providers)
	return &draft
}

func (m *Module) copyFor(call *Call) *Module {
	module := new(*m)
	module.Call, module.Variables, module.Outputs = call, copyEach(m.Variables), copyEach(m.Outputs)
	module.Blocks, module.Calls = copyEach(m.Blocks), copyEach(m.Calls)
	for _, block := range module.Blocks {
		block.Module, block.Provisioners = module, slices.Clone(block.Provisioners)
	}
	for _, call := range module.Calls {
		call.Parent, call.Module = module, call.Module.copyFor(call)
	}
	return module
}

func copyEach[Declaration any](declarations map[string]*Declaration) map[string]*Declaration {
	copies := make(map[string]*Declaration, len(declarations))
	for name, declaration := range declarations {
		copies[name] = new(*declaration)
	}
	return copies
}
