package rule

import (
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// ProviderKey finds the provider block that a resource uses. Before Terraform
// 1.2, the key of an inherited one starts with the module's name.
func (c *Change) ProviderKey() string {
	if c.Block == nil {
		return ""
	}
	key := c.Block.ProviderKey
	if provider := c.Plan.Providers[key]; provider == nil || len(provider.Arguments) == 0 {
		return key[strings.LastIndexByte(key, ':')+1:]
	}
	return key
}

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

// leavesRegionOf reports whether the planned object is surely made in another
// AWS region than holder's old one. A plan names no provider block for what is
// deleted, so the old region is read from the ARN, where a global service has none.
func (c *Change) leavesRegionOf(holder *Change) bool {
	if len(c.Plan.Providers) < 2 {
		return false
	}
	held := plan.ARNRegion(string(holder.Before().Get("arn").Scalar()))
	provider := c.Plan.Providers[c.ProviderKey()]
	if held == "" || provider == nil || c.Argument("region") != nil {
		return false
	}
	region, known := c.Plan.Evaluator.In(addr.Module(provider.Module)).Expr(provider.Arguments["region"]).Text()
	return known && region != "" && region != plan.Text(held)
}
