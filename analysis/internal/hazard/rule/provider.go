package rule

import "planreview/analysis/internal/plan"

// ProviderSetting returns the expression at a path through a provider's nested
// blocks, or nil.
func ProviderSetting(provider *plan.Provider, path ...string) *plan.Expr {
	expr := &plan.Expr{Fields: provider.Arguments}
	for _, name := range path {
		if len(expr.Items) > 0 {
			expr = expr.Items[0]
		}
		if expr = expr.Fields[name]; expr == nil {
			return nil
		}
	}
	return expr
}

// ProviderKey finds the provider block that the resource uses.
func (c *Change) ProviderKey() string { return c.Plan.ProviderKey(c.Block) }

// leavesRegionOf reports whether the planned object is surely made in another
// AWS region than holder's old one. A plan names no provider block for what is deleted.
func (c *Change) leavesRegionOf(holder *Change) bool {
	return len(c.Plan.Providers) > 1 && c.Plan.OtherRegion(c.Plan.Evaluator, c.Block, holder.Before()) != ""
}
