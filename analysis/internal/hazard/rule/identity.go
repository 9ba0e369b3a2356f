package rule

import (
	"slices"

	"planreview/analysis/internal/hazard/catalog"
	"planreview/analysis/internal/plan"
)

// KeepsName reports whether a replacement's new object has the unique name of
// its old one.
func (c *Change) KeepsName() (catalog.Naming, bool) {
	naming, ok := catalog.NamingOf(c.Type(), c.Before())
	return naming, ok && c.TakesNameOf(c, naming)
}

// TakesNameOf reports whether the planned object has the name of holder's old
// one, in the same place.
func (c *Change) TakesNameOf(holder *Change, naming catalog.Naming) bool {
	name := c.After().Lookup(naming.Name)
	if name.IsZero() || !name.Equal(holder.Before().Lookup(naming.Name)) {
		return false
	}
	return !slices.ContainsFunc(naming.Scopes(), func(scope string) bool {
		planned := c.After().Lookup(scope)
		// What is not configured gets the same default as before.
		isDefault := planned.Is(plan.Unknown) && c.Block != nil && c.Argument(Attribute(scope)) == nil
		return !isDefault && Differ(holder.Before().Lookup(scope), planned)
	})
}
