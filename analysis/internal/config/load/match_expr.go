package load

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/plan"
)

// Here, planned is what the JSON records and written is what the source says.
// A match may complete written, and never changes planned.

func (m *matcher) matchArguments(owner string, planned, written map[string]*plan.Expr) error {
	for name := range sorted(planned) {
		if written[name] == nil {
			return missing(owner + "." + name)
		}
	}
	for name, expr := range sorted(written) {
		if err := m.matchArgument(owner+"."+name, planned[name], expr); err != nil {
			return err
		}
	}
	return nil
}

func (m *matcher) matchArgument(name string, planned, written *plan.Expr) error {
	isBlocks := written.Syntax == nil
	switch {
	case planned == nil && isBlocks && (m.isOld() || len(staticBlocks(written)) == 0):
		return nil // The JSON omits dynamic blocks, and once omitted blocks that set an attribute.
	case planned == nil && isFromJSON(written) && (written.Span.Text == "[]" || written.Span.Text == "null"):
		return nil // That is how JSON says that there are no blocks.
	case planned == nil:
		return extra(name, written.Span)
	case planned.Items == nil && planned.Fields == nil && !isBlocks:
		return m.matchExpr(name, planned, written)
	case planned.Items == nil && planned.Fields == nil:
		return matchBlocksAsAttribute(name, planned, written)
	case !isBlocks && !isFromJSON(written):
		return differs(name, written.Span)
	case !isBlocks:
		asBlocks(written)
	}
	return m.matchBlocks(name, planned, written)
}

func isFromJSON(written *plan.Expr) bool { return strings.HasSuffix(written.Span.File, ".json") }

// asBlocks turns the objects of a .tf.json file into the blocks that the plan
// shows them to be.
func asBlocks(written *plan.Expr) {
	items := written.Items
	if items == nil {
		items = []*plan.Expr{new(*written)}
	}
	for _, item := range items {
		item.Syntax, item.Constant = nil, nil
	}
	*written = plan.Expr{Items: items, Refs: written.Refs, Span: written.Span}
}

func staticBlocks(written *plan.Expr) []*plan.Expr {
	return slices.DeleteFunc(slices.Clone(written.Items), func(item *plan.Expr) bool { return item.DynamicForEach != nil })
}

func (m *matcher) matchBlocks(name string, planned, written *plan.Expr) error {
	static, items := staticBlocks(written), planned.Items
	if items == nil {
		if len(static) > 0 && strings.HasSuffix(string(static[0].Span.Text), `"`) && !isFromJSON(written) {
			return nil // Labelled blocks are recorded by label, which is not kept here.
		}
		items = []*plan.Expr{planned}
	}
	if len(static) != len(items) {
		return differs(name, written.Span)
	}
	for i, item := range items {
		if err := m.matchArguments(name, item.Fields, static[i].Fields); err != nil {
			return err
		}
	}
	if planned.Items == nil && len(written.Items) == 1 {
		*written = *static[0]
	}
	return nil
}

// matchBlocksAsAttribute matches blocks that set an attribute, as a security
// group's ingress does. The JSON has one expression for them all, converted to
// the attribute's type and in no order.
func matchBlocksAsAttribute(name string, planned, written *plan.Expr) error {
	var refs []plan.Ref
	constants := &plan.Value{Kind: plan.List}
	isConstant := true
	eachAttribute(written, func(attribute *plan.Expr) {
		refs = append(refs, writtenRefs(attribute.Syntax)...)
		if attribute.Constant != nil {
			constants.Items = append(constants.Items, *attribute.Constant)
		}
		isConstant = isConstant && attribute.Constant != nil
	})
	if !sameRefs(planned.Refs, refs) || isConstant && planned.Constant != nil && !sameScalars(planned.Constant, constants) {
		return differs(name, written.Span)
	}
	written.Constant = planned.Constant
	return nil
}

// eachAttribute visits the attributes in static blocks, at any depth.
func eachAttribute(expr *plan.Expr, visit func(*plan.Expr)) {
	if expr.Syntax != nil {
		visit(expr)
		return
	}
	for _, item := range staticBlocks(expr) {
		for _, field := range item.Fields {
			eachAttribute(field, visit)
		}
	}
}

func (m *matcher) matchExpr(name string, planned, written *plan.Expr) error {
	refs := writtenRefs(written.Syntax)
	same := sameOrder(planned.Refs, refs) && covers(refs, planned.Refs)
	if m.plan.FormatVersion != "0.1" { // Which records no attributes.
		same = same && covers(planned.Refs, refs)
	}
	if !same || !sameConstant(planned, written) {
		return differs(name, written.Span)
	}
	// The JSON's own value stays, so that marking it as secret marks the block's
	// Written too.
	if planned.Constant != nil {
		written.Constant = planned.Constant
	}
	return nil
}

func sameConstant(planned, written *plan.Expr) bool {
	switch {
	case isFromJSON(written) && planned.Constant.Any(isJSONSyntax):
		return true // The plan records the template, not its value.
	case written.Constant != nil:
		return planned.Constant != nil && sameValue(planned.Constant, written.Constant)
	case planned.Constant != nil && len(planned.Refs) == 0:
		return !callsFunction(written.Syntax.(hclsyntax.Expression))
	}
	return true
}

func isJSONSyntax(v *plan.Value) bool {
	return v.Key == "//" || strings.Contains(v.Key+string(v.Text), "${") || strings.Contains(v.Key+string(v.Text), "%{")
}
