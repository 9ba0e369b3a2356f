package cause

import (
	"maps"
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/trace"
	"planreview/analysis/internal/plan"
)

// sources is where an edit's value can come from.
type sources struct {
	trace.Reach
	// expr is nil where the configuration does not show one.
	expr *plan.Expr
	// carriers names the variables, locals, module arguments and rendering data
	// sources on the way: what edits in different places can have in common.
	carriers []string
}

type sourcesKey struct {
	reach *trace.Reach
	expr  *plan.Expr
	block *plan.Block
}

// isLiteral reports whether the value is written out in the block itself.
func (from *sources) isLiteral() bool {
	return from.expr != nil && len(from.carriers) == 0 && len(from.Targets) == 0 && !from.Keyed
}

func (from *sources) shares(other *sources) bool {
	return slices.ContainsFunc(from.carriers, func(name string) bool { return slices.Contains(other.carriers, name) })
}

// sourcesOf follows an edit's expression. For a creation or a deletion, that
// is the count or for_each that makes the instance.
func (s *Search) sourcesOf(e *edit) *sources {
	if e.sources != nil {
		return e.sources
	}
	block := e.node.Block
	switch {
	case e.form == whole:
		e.sources = s.sourcesOfInstance(e.node)
	case block == nil:
		e.sources = &sources{Reach: trace.Reach{Opaque: true}}
	case mirrored(e.attribute()) != "" && block.Arguments[e.attribute()] == nil:
		e.sources = s.sourcesOfDefaults(block)
	default:
		expr, reach := s.plan.Tracer.Argument(block, e.path)
		e.sources = s.widen(expr, reach, block)
	}
	return e.sources
}

// widen adds to a reach what the data sources in it only render.
func (s *Search) widen(expr *plan.Expr, reach *trace.Reach, block *plan.Block) *sources {
	key := sourcesKey{reach, expr, block}
	if expr == nil || len(expr.Refs) == 0 {
		key.reach = nil
	}
	if from := s.sources[key]; from != nil {
		return from
	}
	from := &sources{Reach: *reach, expr: expr}
	s.sources[key] = from
	// Without a source, a missing expression may be a dynamic block.
	from.Opaque = from.Opaque || expr == nil && s.plan.Source == nil
	seen := map[*plan.Block]bool{}
	for i := 0; i < len(from.Targets); i++ { //nolint:intrange // The list grows on the way.
		if renderer := from.Targets[i]; renders(renderer.Block) && !seen[renderer.Block] {
			seen[renderer.Block] = true
			from.carriers = append(from.carriers, string(renderer.Block.Address))
			s.addRendered(from, renderer)
		}
	}
	for _, name := range from.Variables {
		from.carriers = append(from.carriers, "var."+name)
	}
	for _, input := range from.Inputs {
		from.carriers = append(from.carriers, input.Call.Module.Qualify("var."+input.Name))
	}
	from.carriers = append(from.carriers, from.Locals...)
	return from
}

func (s *Search) addRendered(from *sources, renderer trace.Target) {
	block := renderer.Block
	// Its statements or parts may be dynamic blocks, which the JSON leaves out.
	from.Opaque = from.Opaque || s.plan.Source == nil
	for _, name := range slices.Sorted(maps.Keys(block.Arguments)) {
		_, reach := s.plan.Tracer.Argument(block, plan.Path{plan.Attr(name)})
		from.Variables = slices.Concat(from.Variables, reach.Variables)
		from.Inputs = slices.Concat(from.Inputs, reach.Inputs)
		from.Locals = slices.Concat(from.Locals, reach.Locals)
		from.Targets = slices.Clip(from.Targets)
		for _, target := range reach.Targets {
			target.Shared = min(target.Shared, renderer.Shared)
			target.Via = slices.Concat(renderer.Via, target.Via)
			from.Targets = append(from.Targets, target)
		}
	}
}

// renders reports whether a data source only formats its arguments, and looks
// nothing up.
func renders(block *plan.Block) bool {
	if !strings.HasPrefix(block.Resource, "data.") {
		return false
	}
	kind := addr.Instance{Resource: block.Resource}.Type()
	return strings.HasSuffix(kind, "_document") || strings.HasSuffix(kind, "_documents") ||
		strings.HasSuffix(kind, "cloudinit_config") || strings.HasPrefix(kind, "template_") ||
		strings.HasPrefix(kind, "archive_") || kind == "google_iam_policy" || kind == "null_data_source" || kind == "helm_template"
}

// sourcesOfInstance follows the count or for_each that decides whether n
// exists: that of the outermost module instance that comes or goes with it, or
// else its own.
func (s *Search) sourcesOfInstance(n *node) *sources {
	module := s.plan.Root
	for step := range n.address().Module.Steps() {
		call := module.Calls[step.Name]
		if call == nil {
			return &sources{}
		}
		if s.comesOrGoes(n, string(step.Instance)) {
			return s.sourcesOfRepetition(module, call.Repetition)
		}
		module = call.Module
	}
	if n.Block == nil {
		return &sources{}
	}
	return s.sourcesOfRepetition(module, n.Block.Repetition)
}

func (s *Search) sourcesOfRepetition(module *plan.Module, repetition plan.Repetition) *sources {
	expr := repetition.ForEach
	if expr == nil {
		expr = repetition.Count
	}
	if expr == nil {
		return &sources{}
	}
	return s.widen(expr, s.plan.Tracer.Follow(module, nil, expr), nil)
}

// sourcesOfDefaults follows the provider's default tags or labels.
func (s *Search) sourcesOfDefaults(block *plan.Block) *sources {
	if provider := s.plan.Providers[block.ProviderKey]; provider != nil && provider.Module == "" {
		for _, name := range []string{"default_tags", "default_labels"} {
			if expr := provider.Arguments[name]; expr != nil {
				return s.widen(expr, s.plan.Tracer.Follow(s.plan.Root, nil, expr), nil)
			}
		}
	}
	return &sources{}
}
