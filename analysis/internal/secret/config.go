package secret

import (
	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

func (c *collector) readConfiguration() {
	for name, value := range c.plan.Variables {
		c.readVariable(value, c.isSecretVariable(c.plan.Root, name, value))
	}
	for module := range c.plan.Root.All() {
		c.readModule(module)
	}
	for _, provider := range c.plan.Providers {
		// Nothing marks a provider's arguments, however new the plan.
		c.readArguments(c.plan.Module(addr.Module(provider.Module)), provider.Arguments, names{broad: true})
	}
}

func (c *collector) isSecretVariable(module *plan.Module, name string, value *plan.Value) bool {
	return module.IsSensitive(name) || couldBeSecret(value) && c.names.isSecret(name)
}

func (c *collector) readVariable(value *plan.Value, isSecret bool) {
	if isSecret {
		value.MarkSensitive()
	}
	c.names.mark(value)
	c.readSetting(value)
}

func (c *collector) readSetting(value *plan.Value) {
	if value.HasSensitive() {
		c.found.addSensitive(value)
		c.hasSettings = true
	}
}

func (c *collector) readModule(module *plan.Module) {
	for name, variable := range module.Variables {
		if variable.Default != nil {
			c.readVariable(variable.Default, c.isSecretVariable(module, name, variable.Default))
		}
	}
	for _, output := range module.Outputs {
		if output.Sensitive {
			c.markExpr(module, output.Value)
			c.readExpr(module, output.Value, c.names)
		}
	}
	for _, call := range module.Calls {
		for _, credential := range matchedTexts(call.Source, sourceCredential) {
			c.found.add(credential)
		}
		for name, argument := range call.Arguments {
			if c.isSecretVariable(call.Module, name, nil) {
				c.markExpr(module, argument)
			}
		}
		c.readArguments(module, call.Arguments, c.names)
	}
	for _, block := range module.Blocks {
		c.readArguments(module, block.Arguments, c.names)
		for _, provisioner := range block.Provisioners {
			c.readArguments(module, provisioner.Arguments, c.names)
		}
	}
	c.readArguments(module, module.Locals, c.names)
}

func (c *collector) readArguments(module *plan.Module, arguments map[string]*plan.Expr, by names) {
	for name, expr := range arguments {
		if expr == nil {
			continue
		}
		if by.isSecret(name) && expr.Fields == nil && expr.Items == nil && (expr.Constant == nil || couldBeSecret(expr.Constant)) {
			c.markExpr(module, expr)
		}
		c.readExpr(module, expr, by)
		for _, literal := range sensitiveLiterals(expr.Span) {
			c.found.add(literal)
		}
	}
}

func (c *collector) readExpr(module *plan.Module, expr *plan.Expr, by names) {
	if expr == nil {
		return
	}
	by.mark(expr.Constant)
	c.readSetting(expr.Constant)
	c.readArguments(module, expr.Fields, by)
	for _, item := range expr.Items {
		c.readExpr(module, item, by)
	}
}

// markArguments marks the expressions that set the sensitive members of planned.
// Where inList is set, they may belong to another element than planned.
func (c *collector) markArguments(module *plan.Module, arguments map[string]*plan.Expr, planned *plan.Value, inList bool) {
	for member := range planned.All() {
		c.markPart(module, arguments[member.Key], member, inList)
	}
}

func (c *collector) markPart(module *plan.Module, expr *plan.Expr, planned *plan.Value, inList bool) {
	switch {
	case expr == nil || !planned.HasSensitive():
	case inList && expr.Constant != nil && expr.Constant.Text != planned.Text:
	case planned.Sensitive:
		c.markExpr(module, expr)
	case expr.Constant != nil:
		copyMarks(planned, expr.Constant)
	case planned.Kind == plan.List:
		// A set's order is not the configuration's, so any block nearby may be the one.
		const nearby = 32
		for i := range planned.Items {
			for _, item := range expr.Items[min(len(expr.Items), max(0, i-nearby)):min(len(expr.Items), i+nearby)] {
				c.markPart(module, item, &planned.Items[i], true)
			}
			c.markArguments(module, expr.Fields, &planned.Items[i], true)
		}
	default:
		c.markArguments(module, expr.Fields, planned, inList)
	}
}

// markExpr notes that all of expr sets a secret, as does a local that it names.
func (c *collector) markExpr(module *plan.Module, expr *plan.Expr) {
	if expr == nil || c.secretExprs[expr] {
		return
	}
	c.secretExprs[expr] = true
	expr.Constant.MarkSensitive()
	for _, item := range expr.Items {
		c.markExpr(module, item)
	}
	for _, field := range expr.Fields {
		c.markExpr(module, field)
	}
	if expr.Span == nil {
		return
	}
	c.spans[expr.Span.File] = append(c.spans[expr.Span.File], expr.Span)
	if module != nil && len(expr.Refs) == 1 && expr.Span.Text == "local."+plan.Text(expr.Refs[0].Name) {
		c.markExpr(module, module.Locals[expr.Refs[0].Name])
	}
}
