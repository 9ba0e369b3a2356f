package trace

import (
	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// Prerequisites walks what Terraform's own graph puts before a block. Unlike a
// Reach, it follows whole expressions and depends_on, whatever values they give.
type Prerequisites struct {
	// providerOf finds a block's provider configuration, or nil.
	providerOf func(*plan.Block) *plan.Provider
	plan       *plan.Plan
	blocks     map[*plan.Block]bool
	exprs      map[*plan.Expr]bool
	calls      map[*plan.Call]bool
	found      []*plan.Block
}

// NewPrerequisites starts a walk of p, which visits each block once.
func NewPrerequisites(p *plan.Plan, providerOf func(*plan.Block) *plan.Provider) *Prerequisites {
	return &Prerequisites{
		plan: p, providerOf: providerOf,
		blocks: map[*plan.Block]bool{}, exprs: map[*plan.Expr]bool{}, calls: map[*plan.Call]bool{},
	}
}

// From returns the block and all that come before it, but for those of earlier calls.
func (w *Prerequisites) From(block *plan.Block) []*plan.Block {
	w.found = nil
	w.block(block)
	return w.found
}

func (w *Prerequisites) block(b *plan.Block) {
	if b == nil || w.blocks[b] {
		return
	}
	w.blocks[b], w.found = true, append(w.found, b)
	w.repetition(b.Module, b.Repetition)
	w.arguments(b.Module, b.Arguments)
	w.expr(b.Module, b.ReplaceTriggeredBy)
	for _, provisioner := range b.Provisioners {
		w.arguments(b.Module, provisioner.Arguments)
	}
	if provider := w.providerOf(b); provider != nil {
		w.arguments(w.plan.Module(addr.Module(provider.Module)), provider.Arguments)
	}
	w.call(b.Module.Call)
}

// call follows what must be known before anything in a module is.
func (w *Prerequisites) call(c *plan.Call) {
	if c != nil && !w.calls[c] {
		w.calls[c] = true
		w.repetition(c.Parent, c.Repetition)
		w.call(c.Parent.Call)
	}
}

func (w *Prerequisites) repetition(in *plan.Module, r plan.Repetition) {
	for _, expr := range []*plan.Expr{r.Count, r.ForEach, r.Enabled} {
		w.expr(in, expr)
	}
	w.refs(in, r.DependsOn)
}

func (w *Prerequisites) arguments(in *plan.Module, arguments map[string]*plan.Expr) {
	for _, expr := range arguments {
		w.expr(in, expr)
	}
}

func (w *Prerequisites) expr(in *plan.Module, expr *plan.Expr) {
	if in != nil && expr != nil && !w.exprs[expr] {
		w.exprs[expr] = true
		w.refs(in, expr.Refs)
	}
}

func (w *Prerequisites) refs(in *plan.Module, refs []plan.Ref) {
	for _, ref := range refs {
		switch call := in.Calls[ref.Name]; {
		case ref.Kind == plan.ResourceRef:
			w.block(in.Blocks[ref.Name])
		case ref.Kind == plan.LocalRef:
			w.expr(in, in.Locals[ref.Name])
		case ref.Kind == plan.VariableRef && in.Call != nil:
			w.expr(in.Call.Parent, in.Call.Arguments[ref.Name])
		case ref.Kind == plan.ModuleRef && call != nil:
			w.call(call)
			if output := call.Module.Outputs[ref.Path.Attribute()]; output != nil {
				w.output(call.Module, output)
			} else {
				w.module(call.Module)
			}
		}
	}
}

func (w *Prerequisites) output(in *plan.Module, output *plan.Output) {
	w.expr(in, output.Value)
	w.refs(in, output.DependsOn)
}

// module follows a reference to a whole module, which waits for all that is in it.
func (w *Prerequisites) module(m *plan.Module) {
	for _, block := range m.Blocks {
		w.block(block)
	}
	for _, output := range m.Outputs {
		w.output(m, output)
	}
	for _, call := range m.Calls {
		w.module(call.Module)
	}
}
