package load

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/plan"
)

// selection is an attribute that an expression takes from a block's instances.
// The JSON records aws_subnet.this[each.key].id as a reference to the whole of
// aws_subnet.this, as if any change to a subnet could reach it.
type selection struct {
	// instance is for the reader, such as "[each.key]" or "[*]".
	instance  string
	attribute hcl.Traversal
}

const (
	everyInstance = "[*]"
	someInstance  = "[…]"
)

func (s selection) of(instances plan.Ref) plan.Ref {
	ref := plan.ParseRef(instances.Text + spell(s.attribute))
	ref.Text = instances.Text + s.instance + spell(s.attribute)
	return ref
}

// selectionsFrom climbs from the last of nodes, which is all the instances of a
// block. It returns nothing unless they are used only through attributes.
func selectionsFrom(nodes []hclsyntax.Node) []selection {
	if len(nodes) < 2 {
		return nil
	}
	instances, above := nodes[len(nodes)-1], nodes[:len(nodes)-1]
	switch parent := above[len(above)-1].(type) {
	case *hclsyntax.ParenthesesExpr:
		return selectionsFrom(above)
	case *hclsyntax.IndexExpr:
		if parent.Collection == instances {
			return attributeOf(above, describeKey(parent.Key))
		}
	case *hclsyntax.SplatExpr:
		if parent.Source == instances {
			return selected(everyInstance, splatTraversal(parent.Each))
		}
	case *hclsyntax.ForExpr:
		if parent.CollExpr == instances {
			return loopSelections(parent)
		}
	case *hclsyntax.FunctionCallExpr:
		return callSelections(parent, instances, above)
	}
	return nil
}

func callSelections(call *hclsyntax.FunctionCallExpr, instances hclsyntax.Node, nodes []hclsyntax.Node) []selection {
	switch {
	case call.Args[0] != instances || call.ExpandFinal:
	case call.Name == "values":
		return selectionsFrom(nodes)
	case call.Name == "one" || call.Name == "element":
		return attributeOf(nodes, someInstance)
	}
	return nil
}

// attributeOf returns what is taken from the last of nodes, which is one instance.
func attributeOf(nodes []hclsyntax.Node, instance string) []selection {
	if len(nodes) < 2 {
		return nil
	}
	if parent, ok := nodes[len(nodes)-2].(*hclsyntax.RelativeTraversalExpr); ok {
		return selected(instance, parent.Traversal)
	}
	return nil
}

func selected(instance string, traversal hcl.Traversal) []selection {
	if len(traversal) == 0 {
		return nil
	}
	if _, isAttribute := traversal[0].(hcl.TraverseAttr); !isAttribute {
		return nil
	}
	return []selection{{instance, traversal}}
}

// splatTraversal returns the steps that a splat first takes from each element.
func splatTraversal(each hclsyntax.Expression) hcl.Traversal {
	switch node := each.(type) {
	case *hclsyntax.RelativeTraversalExpr:
		if _, isElement := node.Source.(*hclsyntax.AnonSymbolExpr); isElement {
			return node.Traversal
		}
		return splatTraversal(node.Source)
	case *hclsyntax.IndexExpr:
		return splatTraversal(node.Collection)
	case *hclsyntax.SplatExpr:
		return splatTraversal(node.Source)
	}
	return nil
}

// loopSelections reads [for subnet in aws_subnet.this : subnet.id].
func loopSelections(loop *hclsyntax.ForExpr) []selection {
	var uses []hcl.Traversal
	for _, part := range []hclsyntax.Expression{loop.KeyExpr, loop.ValExpr, loop.CondExpr} {
		if part != nil {
			uses = append(uses, part.Variables()...)
		}
	}
	var selections []selection
	for _, use := range slices.DeleteFunc(uses, func(use hcl.Traversal) bool { return use.RootName() != loop.ValVar }) {
		attribute := selected(everyInstance, use[1:])
		if attribute == nil {
			return nil
		}
		selections = append(selections, attribute...)
	}
	return selections
}

func describeKey(key hclsyntax.Expression) string {
	if reference, ok := unwrap(key).(*hclsyntax.ScopeTraversalExpr); ok {
		return "[" + spell(reference.Traversal) + "]"
	}
	return someInstance
}
