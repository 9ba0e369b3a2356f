package load

import (
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/plan"
)

// body is the content of a file or a block. After an override, its parts come
// from several files.
type body struct {
	attributes map[string]expression
	blocks     []*block
}

// expression is syntax, with the file that its positions refer to.
type expression struct {
	syntax hclsyntax.Expression
	file   *file
}

type block struct {
	*body
	kind   string
	labels []string
	header *plan.Span
}

func newBody(f *file, syntax *hclsyntax.Body) *body {
	b := &body{attributes: make(map[string]expression, len(syntax.Attributes))}
	for name, attribute := range syntax.Attributes {
		b.attributes[name] = expression{attribute.Expr, f}
	}
	for _, nested := range syntax.Blocks {
		b.blocks = append(b.blocks, &block{newBody(f, nested.Body), nested.Type, nested.Labels, f.span(nested.DefRange())})
	}
	return b
}

func (b *block) isDynamic() bool { return b.kind == "dynamic" && len(b.labels) == 1 }

// sets returns the name of the argument that a nested block sets.
func (b *block) sets() string {
	if b.isDynamic() {
		return b.labels[0]
	}
	return b.kind
}

func (b *body) blocksOf(kind string) []*block {
	return slices.DeleteFunc(slices.Clone(b.blocks), func(nested *block) bool { return nested.kind != kind })
}

// child returns the content of the first block of a kind, which may be empty.
func (b *body) child(kind string) *body {
	if found := b.blocksOf(kind); len(found) > 0 {
		return found[0].body
	}
	return &body{}
}

// literal returns an attribute's value, or nil if it is absent or computed.
func (b *body) literal(name string) *plan.Value {
	if attribute, ok := b.attributes[name]; ok {
		return scope{}.expr(attribute).Constant
	}
	return nil
}

// without leaves out Terraform's own arguments. A block called "_" holds a
// provider's arguments that have the same names.
func (b *body) without(names ...string) *body {
	rest := &body{attributes: map[string]expression{}}
	for name, attribute := range b.attributes {
		if !slices.Contains(names, name) {
			rest.attributes[name] = attribute
		}
	}
	for _, nested := range b.blocks {
		if nested.kind == "_" {
			maps.Copy(rest.attributes, nested.attributes)
			rest.blocks = append(rest.blocks, nested.blocks...)
		} else if !slices.Contains(names, nested.kind) {
			rest.blocks = append(rest.blocks, nested)
		}
	}
	return rest
}

// override applies a block of an override file: each argument replaces the one
// of its name, except that lifecycle rules are merged.
func (b *body) override(with *body) {
	replaced := map[string]bool{}
	for name := range with.attributes {
		replaced[name] = true
	}
	var added []*block
	for _, nested := range with.blocks {
		if rules := b.blocksOf("lifecycle"); nested.kind == "lifecycle" && len(rules) > 0 {
			rules[0].override(nested.body)
		} else {
			replaced[nested.sets()] = true
			added = append(added, nested)
		}
	}
	maps.DeleteFunc(b.attributes, func(name string, _ expression) bool { return replaced[name] })
	maps.Copy(b.attributes, with.attributes)
	b.blocks = append(slices.DeleteFunc(b.blocks, func(nested *block) bool { return replaced[nested.sets()] }), added...)
}

// sorted yields a map's entries in order, so that errors are reproducible.
func sorted[Value any](entries map[string]Value) iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, name := range slices.Sorted(maps.Keys(entries)) {
			if !yield(name, entries[name]) {
				return
			}
		}
	}
}
