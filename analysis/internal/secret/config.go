package secret

import (
	"slices"

	"planreview/analysis/internal/plan"
)

func (c *collector) readConfiguration() {
	for name, value := range c.plan.Variables {
		c.readVariable("var."+name, value, c.isSecretVariable(c.plan.Root, name, value))
	}
	for module := range c.plan.Root.All() {
		c.readModule(module)
	}
	for key, provider := range c.plan.Providers {
		// Nothing marks a provider's arguments, however new the plan.
		c.readArguments("provider."+key, c.plan.Module(provider.Module), provider.Arguments, names{broad: true})
	}
	slices.Sort(c.settings)
}

func (c *collector) isSecretVariable(module *plan.Module, name string, value *plan.Value) bool {
	declared := module.Variables[name]
	return declared != nil && declared.Sensitive || couldBeSecret(value) && c.names.isSecret(name)
}

func (c *collector) readVariable(place string, value *plan.Value, isSecret bool) {
	if isSecret {
		value.MarkSensitive()
	}
	c.names.mark(value)
	c.readSetting(place, value)
}

func (c *collector) readSetting(place string, value *plan.Value) {
	if value.HasSensitive() {
		c.found.addSensitive(value)
		c.settings = append(c.settings, place+"="+exact(value))
	}
}

func (c *collector) readModule(module *plan.Module) {
	for name, variable := range module.Variables {
		if variable.Default != nil {
			c.readVariable(module.Qualify("default."+name), variable.Default, c.isSecretVariable(module, name, variable.Default))
		}
	}
	for name, output := range module.Outputs {
		if output.Sensitive {
			c.markExpr(module, output.Value)
			c.readExpr(module.Qualify("output."+name), module, output.Value, c.names)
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
		c.readArguments(call.Module.Path, module, call.Arguments, c.names)
	}
	for _, block := range module.Blocks {
		c.readArguments(block.Address, module, block.Arguments, c.names)
		for _, provisioner := range block.Provisioners {
			c.readArguments(block.Address+".provisioner", module, provisioner.Arguments, c.names)
		}
	}
	c.readArguments(module.Qualify("local"), module, module.Locals, c.names)
}

func (c *collector) readArguments(place string, module *plan.Module, arguments map[string]*plan.Expr, by names) {
	for name, expr := range arguments {
		if expr == nil {
			continue
		}
		if by.isSecret(name) && expr.Fields == nil && expr.Items == nil && (expr.Constant == nil || couldBeSecret(expr.Constant)) {
			c.markExpr(module, expr)
		}
		if expr.Constant.Len() > 0 || expr.Constant.HasSensitive() || expr.Fields != nil || expr.Items != nil {
			c.readExpr(place+"."+name, module, expr, by)
		}
		for _, literal := range sensitiveLiterals(expr.Span) {
			c.found.add(literal)
		}
	}
}

func (c *collector) readExpr(place string, module *plan.Module, expr *plan.Expr, by names) {
	if expr == nil {
		return
	}
	by.mark(expr.Constant)
	c.readSetting(place, expr.Constant)
	c.readArguments(place, module, expr.Fields, by)
	for _, item := range expr.Items {
		c.readExpr(place, module, item, by)
	}
}

// markArguments marks the expressions that set the sensitive members of planned.
func (c *collector) markArguments(module *plan.Module, arguments map[string]*plan.Expr, planned *plan.Value) {
	for member := range planned.All() {
		if member.HasSensitive() {
			c.markPart(module, arguments[member.Key], member)
		}
	}
}

func (c *collector) markPart(module *plan.Module, expr *plan.Expr, planned *plan.Value) {
	switch {
	case expr == nil:
	case planned.Sensitive:
		c.markExpr(module, expr)
	case planned.Kind == plan.List:
		// A set's order is not the configuration's, so any block may be the one.
		// Blocks have the same members, so the first marked element speaks for all.
		at := slices.IndexFunc(planned.Items, func(element plan.Value) bool { return element.HasSensitive() })
		for _, item := range expr.Items {
			c.markPart(module, item, &planned.Items[at])
		}
		c.markArguments(module, expr.Fields, &planned.Items[at])
	default:
		c.markArguments(module, expr.Fields, planned)
	}
	if expr != nil {
		copyMarks(planned, expr.Constant)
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
	if module != nil && len(expr.Refs) == 1 && expr.Span.Text == "local."+expr.Refs[0].Name {
		c.markExpr(module, module.Locals[expr.Refs[0].Name])
	}
}
