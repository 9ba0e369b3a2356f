package rule

import (
	"maps"
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
)

// mostSuspects is as many guesses as still help a reader.
const mostSuspects = 2

type suspectKey struct {
	block    *plan.Block
	module   *plan.Module
	instance addr.Module
}

// guess names what may feed the resource at from through a local or a dynamic
// block of module, if few things can.
func (s *upstreamSearch) guess(from addr.Instance, module *plan.Module) bool {
	s.plan.MissSource()
	key := suspectKey{s.plan.Block(from), module, refgraph.Target{Shared: module.Depth}.Within(from)}
	suspects, known := s.plan.suspects[key]
	if !known && key.block != nil {
		s.plan.suspects[key] = nil // A cycle ends here.
		search := upstreamSearch{plan: s.plan, seen: map[string]bool{}}
		for _, round := range s.plan.suspectReaches(key.block, module) {
			for i := 0; i < len(round) && len(search.found) <= mostSuspects; i++ {
				search.follow(from, round[i], true)
			}
			if len(search.found) > 0 {
				break
			}
		}
		if len(search.found) <= mostSuspects {
			suspects = search.found
		}
		s.plan.suspects[key] = suspects
	}
	for _, suspect := range suspects {
		s.add(suspect)
	}
	return len(suspects) > 0
}

// suspectReaches follows the suspects once for all instances of a module.
func (p *Plan) suspectReaches(consumer *plan.Block, module *plan.Module) [2][]*refgraph.Reach {
	key := suspectKey{block: consumer, module: module}
	reaches, isKnown := p.reaches[key]
	if !isKnown {
		for i, round := range p.suspectRefs(consumer, module) {
			for _, ref := range round {
				reaches[i] = append(reaches[i], p.Graph.FollowRef(module, nil, ref))
			}
		}
		p.reaches[key] = reaches
	}
	return reaches
}

// suspectRefs lists the inputs and resources of module that can feed consumer
// unseen, in two rounds. What no expression names must be used by a local or a
// dynamic block, so it comes first; then what consumer does not name itself.
func (p *Plan) suspectRefs(consumer *plan.Block, module *plan.Module) [2][]plan.Ref {
	var refs []plan.Ref
	for _, name := range slices.Sorted(maps.Keys(module.Variables)) {
		refs = append(refs, plan.ParseRef("var."+name))
	}
	named, own := referents{}, referents{}
	for _, name := range slices.Sorted(maps.Keys(module.Blocks)) {
		block := module.Blocks[name]
		named.add(block.Arguments)
		if block == consumer {
			own.add(block.Arguments)
		} else if p.mayBeRelevant(block) && !drawsOn(block, consumer) {
			refs = append(refs, plan.ParseRef(name))
		}
	}
	for _, call := range module.Calls {
		named.add(call.Arguments)
	}
	return [2][]plan.Ref{slices.DeleteFunc(slices.Clone(refs), named.has), slices.DeleteFunc(refs, own.has)}
}

// referents is a set of what references name, whatever their keys and paths.
type referents map[referent]bool

type referent struct {
	kind plan.RefKind
	name string
}

func (r referents) add(arguments map[string]*plan.Expr) {
	for _, expr := range arguments {
		for _, ref := range expr.Refs {
			r[referent{ref.Kind, ref.Name}] = true
		}
	}
}

func (r referents) has(ref plan.Ref) bool { return r[referent{ref.Kind, ref.Name}] }

// mayBeRelevant consults the plan's list of what feeds a change, if it has one.
func (p *Plan) mayBeRelevant(block *plan.Block) bool {
	if p.relevant == nil {
		p.relevant = map[string]bool{}
		for _, relevant := range p.Relevant {
			p.relevant[string(addr.BlockOf(relevant.Resource))] = true
		}
	}
	return len(p.relevant) == 0 || p.relevant[string(block.Address)]
}

// drawsOn reports whether block refers to upstream, or to a module that holds it.
func drawsOn(block, upstream *plan.Block) bool {
	for _, expr := range block.Arguments {
		for _, ref := range expr.Refs {
			isBlock := ref.Kind == plan.ResourceRef && block.Module.Blocks[ref.Name] == upstream
			if isBlock || ref.Kind == plan.ModuleRef && addr.Block(block.Module.Qualify("module."+ref.Name)).Contains(upstream.Address) {
				return true
			}
		}
	}
	return false
}
