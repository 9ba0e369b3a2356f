package cause

import (
	"slices"
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
)

// resemblance counts a creation's known attributes by how they compare with an
// old object's. Those that differ only as the for_each key does are rekeyed.
type resemblance struct {
	same, rekeyed, different int
	// named is set where a value that identifies the object is the same.
	named bool
}

// changesRegion reports whether the new object's provider names a region that
// the old one's ARN does not. It is then another object, whatever its values.
func (s *Search) changesRegion(gone, fresh *side) bool {
	if fresh.Block == nil || fresh.Block.Arguments["region"] != nil {
		return false
	}
	provider, old := s.plan.Providers[fresh.Block.ProviderKey], plan.ARNRegion(string(gone.values.Get("arn").Scalar()))
	if old == "" || provider == nil || provider.Arguments["region"] == nil {
		return false
	}
	region := provider.Arguments["region"].Constant.Scalar()
	return region != "" && region != plan.Text(old)
}

func (fresh *side) compare(address addr.Instance, values *plan.Value) resemblance {
	var p resemblance
	oldKey, newKey := changedKey(address, fresh.address())
	renamed := false
	for planned := range fresh.values.All() {
		if planned.IsZero() || planned.HasUnknown() || mirrored(planned.Key) != "" {
			continue
		}
		old := values.Get(planned.Key)
		isSame := likeness(old, planned) == 1 || content(old) == content(planned) || isSameDocument(old, planned)
		isName := isNameAttribute(planned.Key) || planned.Key == "tags" && planned.Get("Name") != nil
		isConfigured := fresh.Block == nil || fresh.Block.Arguments[planned.Key] != nil
		switch {
		case isSame && isConfigured:
			p.same++
			p.named = p.named || isName
		case isSame:
		case !isName && differsByKey(old, planned, oldKey, newKey):
			p.rekeyed++
		case (isConfigured || !old.IsZero()) && !isPickedUp(old, planned):
			p.different++
			renamed = renamed || isNameAttribute(planned.Key)
		}
	}
	// Under another name it is another object, whatever else is the same.
	if renamed {
		p.different += p.same
	}
	return p
}

func isSameDocument(a, b *plan.Value) bool {
	x, y := a.EmbeddedJSON(), b.EmbeddedJSON()
	return x != nil && y != nil && (x.Equal(y) || isPickedUp(x, y))
}

// isPickedUp reports whether old is planned with more details filled in.
func isPickedUp(old, planned *plan.Value) bool {
	held := texts(old)
	return planned.Len() > 0 && old.Len() > 0 && planned.Key != "tags" &&
		!slices.ContainsFunc(texts(planned), func(text string) bool { return !slices.Contains(held, text) })
}

// isNameAttribute reports whether an attribute tends to identify its object.
func isNameAttribute(name string) bool {
	switch name {
	case "name", "name_prefix", "bucket", "identifier", "family", "filename", "key", "metadata", "cidr_block":
		return true
	}
	return strings.HasSuffix(name, "_name") || strings.HasSuffix(name, "_identifier")
}
