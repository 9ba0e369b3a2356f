package rule

import (
	"slices"
	"strings"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// Holder is an object that exists, stays, and has a value that names another.
type Holder struct {
	Object
	// Attribute is the top-level attribute with the value, and Member the innermost name on the way to it.
	Attribute, Member string
	// Held is the value in lower case, since Azure spells one id in several ways.
	Held plan.Text
}

// Holders returns the wanted objects of the same provider that name the change's old
// object by one of the identifiers.
func (c *Change) Holders(wanted func(*Holder) bool, identifiers ...string) (found []*Holder) {
	index := c.Plan.held.of(c.Plan.Resources, provider.Cloud(c.Type()))
	var seen []plan.Text
	var holder Holder
	for _, identifier := range identifiers {
		text := c.Before().Get(identifier).Scalar().Lower()
		if text == "" || slices.Contains(seen, text) {
			continue
		}
		seen = append(seen, text)
		holders := index[text]
		if len(holders) > manyHolders && c.isPlain(text) {
			if near := refgraph.Inside(holders, c.Entry.Address.Module, func(h holding) addr.Instance { return h.entry.Address }); len(near) > 0 {
				holders = near
			}
		}
		holders = holders[:min(len(holders), mostHolders)]
		// A topic's policy has the id of its topic, and what holds that id means the topic.
		isShared := slices.ContainsFunc(holders, func(h holding) bool { return h.attribute == "id" && h.entry != c.Entry })
		isPlain := c.isPlain(text)
		for _, h := range holders {
			if holder = (Holder{Object{h.entry, c.Plan}, h.attribute, h.member, text}); h.entry == c.Entry || h.attribute == "id" || !wanted(&holder) {
				continue
			}
			fits := !isPlain && !isShared || provider.EndsAlike(holder.Member, c.Type()) || provider.EndsAlike(holder.Attribute, c.Type())
			if fits && (!isPlain || c.SharesPlace(holder.Object)) {
				found = append(found, new(holder))
			}
		}
	}
	return found
}

// shortestID is the length from which an id is unlikely to turn up by chance.
const shortestID = 8

// isPlain reports whether an identifier may well mean something else: it is short, a
// number, or only repeats an attribute such as the name.
func (c *Change) isPlain(text plan.Text) bool {
	if len(text) < shortestID || strings.Trim(string(text), "0123456789") == "" {
		return true
	}
	return slices.ContainsFunc(c.Before().Items, func(attribute plan.Value) bool {
		isID := attribute.Key != "name" && provider.IsIdentifier(attribute.Key)
		return !isID && strings.EqualFold(string(attribute.Scalar()), string(text))
	})
}

// SharesPlace tells an object apart from one in another account, region or group.
func (c *Change) SharesPlace(other Object) bool {
	if block := c.Plan.Block(other.Entry.Address); c.Block != nil && block != nil && c.ProviderKey() != c.Plan.ProviderKey(block) {
		return false
	}
	var values *plan.Value
	return !slices.ContainsFunc([]string{"region", "project", "resource_group_name"}, func(scope string) bool {
		own := c.Before().Get(scope).Scalar()
		if own != "" && values == nil {
			values = other.Values()
		}
		return own != "" && values.Get(scope).Scalar() != "" && values.Get(scope).Scalar() != own
	})
}

// longestID keeps documents and scripts out of the index.
const longestID = 512

// holding is a place where an object has some value.
type holding struct {
	entry             *plan.Change
	attribute, member string
}

// heldValues indexes, once for each provider, all values of the objects that stay.
type heldValues struct {
	lock    sync.Mutex
	byCloud map[string]map[plan.Text][]holding
}

func (held *heldValues) of(resources []*plan.Change, cloud string) map[plan.Text][]holding {
	held.lock.Lock()
	defer held.lock.Unlock()
	if index, ok := held.byCloud[cloud]; ok {
		return index
	}
	index, scratch := map[plan.Text][]holding{}, new(plan.Scratch)
	var add func(at holding, value *plan.Value)
	add = func(at holding, value *plan.Value) {
		if text := value.Scalar(); text != "" && len(text) <= longestID && !value.Is(plan.Bool) {
			text = text.Lower()
			index[text] = append(index[text], at)
		}
		for item := range value.All() {
			if value.Is(plan.Object) {
				at.member = item.Key
			}
			if !item.Is(plan.Null) && !provider.IsFreeText(at.member) {
				add(at, item)
			}
		}
	}
	for _, entry := range resources {
		stays := entry.LeavesAlone() || entry.Actions.Update()
		if !stays || entry.Address.IsData() || entry.Deposed != "" || entry.DeferredReason != "" || provider.Cloud(entry.Type) != cloud {
			continue
		}
		scratch.Reset()
		for attribute := range scratch.Before(entry).All() {
			if !attribute.Is(plan.Null) && !provider.IsFreeText(attribute.Key) {
				add(holding{entry, attribute.Key, attribute.Key}, attribute)
			}
		}
	}
	held.byCloud[cloud] = index
	return index
}
