package label

import (
	"slices"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// neighboursTried is how many deletions are compared with one creation.
const neighboursTried = 24

// deletions are those of one type, with an index by attribute and value.
type deletions struct {
	all     []*side
	byValue map[attributeValue][]*side
}

type attributeValue struct {
	attribute string
	content   plan.Text
}

func possiblePairs(v *graph.View) []pair {
	deleted := map[string]*deletions{}
	for e := range v.OpenWholes(report.Delete) {
		kind := e.Change.Entry.Type
		if deleted[kind] == nil {
			deleted[kind] = &deletions{}
		}
		deleted[kind].all = append(deleted[kind].all, &side{Change: e.Change})
	}
	var pairs []pair
	for e := range v.OpenWholes(report.Create) {
		if deleted[e.Change.Entry.Type] == nil {
			continue
		}
		fresh := &side{e.Change, e.Change.Entry.After()}
		for _, gone := range deleted[e.Change.Entry.Type].closest(fresh) {
			if !changesRegion(v, gone, fresh) {
				pairs = append(pairs, pair{gone, fresh, fresh.compare(gone.Address(), gone.values)})
			}
		}
	}
	return pairs
}

func (d *deletions) index() {
	d.byValue = map[attributeValue][]*side{}
	for _, gone := range d.all {
		gone.values = gone.Entry.Before()
		for attribute := range gone.values.All() {
			key := attributeValue{attribute.Key, match.Content(attribute)}
			d.byValue[key] = append(d.byValue[key], gone)
		}
	}
}

// closest narrows many deletions down to those that share the creation's rarest
// value, and then to its neighbours by address.
func (d *deletions) closest(fresh *side) []*side {
	if d.byValue == nil {
		d.index()
	}
	closest := d.all
	for attribute := range fresh.values.All() {
		if len(closest) <= neighboursTried {
			return closest
		}
		sharing := d.byValue[attributeValue{attribute.Key, match.Content(attribute)}]
		if !attribute.HasUnknown() && len(sharing) > 0 && len(sharing) < len(closest) {
			closest = sharing
		}
	}
	at, _ := slices.BinarySearchFunc(closest, fresh, func(a, b *side) int { return addr.Compare(a.Address().Text, b.Address().Text) })
	return match.First(closest[max(0, at-neighboursTried/2):], neighboursTried)
}

// changesRegion reports whether the new object's provider names a region that
// the old one's ARN does not. It is then another object, whatever its values.
func changesRegion(v *graph.View, gone, fresh *side) bool {
	if fresh.Block == nil || fresh.Sets("region") {
		return false
	}
	config, old := v.Plan.Providers[fresh.Block.ProviderKey], plan.ARNRegion(string(gone.values.Get("arn").Scalar()))
	if old == "" || config == nil || config.Arguments["region"] == nil {
		return false
	}
	region := config.Arguments["region"].Constant.Scalar()
	return region != "" && region != plan.Text(old)
}

// resemblance counts a creation's known attributes by how they compare with an
// old object's. Those that differ only as the for_each key does are rekeyed.
type resemblance struct {
	same, rekeyed, different int
	// isNamed is set where a value that identifies the object is the same.
	isNamed bool
}

func (fresh *side) compare(address addr.Instance, values *plan.Value) resemblance {
	var r resemblance
	oldKey, newKey := addr.ChangedKey(address, fresh.Address())
	hasOtherName := false
	for planned := range fresh.values.All() {
		if planned.IsZero() || planned.HasUnknown() || provider.Mirrored(planned.Key) != "" {
			continue
		}
		old := values.Get(planned.Key)
		isSame := match.Content(old) == match.Content(planned) || isSameDocument(old, planned)
		isName := provider.IsName(planned.Key) || provider.IsTags(planned.Key) && planned.Get("Name") != nil
		isConfigured := fresh.Block == nil || fresh.Sets(planned.Key)
		switch {
		case isSame && isConfigured:
			r.same++
			r.isNamed = r.isNamed || isName
		case isSame:
		case !isName && oldKey != "" && match.Replace(match.Content(old), plan.Text(oldKey), plan.Text(newKey)) == match.Content(planned):
			r.rekeyed++
		case (isConfigured || !old.IsZero()) && !isPickedUp(old, planned):
			r.different++
			hasOtherName = hasOtherName || provider.IsName(planned.Key)
		}
	}
	// Under another name it is another object, whatever else is the same.
	if hasOtherName {
		r.different += r.same
	}
	return r
}

func isSameDocument(a, b *plan.Value) bool {
	x, y := a.EmbeddedJSON(), b.EmbeddedJSON()
	return x != nil && y != nil && (x.Equal(y) || isPickedUp(x, y))
}

// isPickedUp reports whether old is planned with more details filled in.
func isPickedUp(old, planned *plan.Value) bool {
	if planned.Len() == 0 || old.Len() == 0 || provider.IsTags(planned.Key) {
		return false
	}
	held := slices.Sorted(slices.Values(match.Texts(old)))
	return !slices.ContainsFunc(match.Texts(planned), func(text plan.Text) bool {
		_, isHeld := slices.BinarySearch(held, text)
		return !isHeld
	})
}
