package rule

import (
	"iter"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// Separate is a resource that names another, and may manage one element of that one's list.
type Separate struct {
	Object
	values *plan.Value
	list   string
}

// EditedLists yields the top-level lists that an update edits, but for those whose parts are listed.
func (c *Change) EditedLists() iter.Seq[string] {
	return func(yield func(string) bool) {
		var seen []string
		for _, path := range c.Edited {
			attribute := Attribute(path)
			if !c.Updates() || slices.Contains(seen, attribute) || provider.IsFreeText(attribute) || provider.HasPart(c.Type(), attribute) {
				continue
			}
			seen = append(seen, attribute)
			old, planned := c.Before().Get(attribute), c.After().Get(attribute)
			// A block of settings is a list of one, before and after.
			isBlock := old.Len() == 1 && planned.Len() == 1 && old.Items[0].Is(plan.Object)
			if (old.Is(plan.List) || planned.Is(plan.List)) && !isBlock && !yield(attribute) {
				return
			}
		}
	}
}

// SeparateElements returns the unchanged resources of other types that name the change's
// object in an attribute of their own, and so may stand for an element of its list.
func (c *Change) SeparateElements(list string) (found []Separate) {
	isSeparate := func(h *Holder) bool {
		return h.Entry.LeavesAlone() && h.Entry.Type != c.Type() && h.Member == h.Attribute
	}
	for _, holder := range c.Holders(isSeparate, "id", "arn", "self_link", "name") {
		found = append(found, Separate{holder.Object, holder.Values(), list})
	}
	return found
}

// IsIn reports whether an object's list has an element that the resource stands for.
func (s Separate) IsIn(object *plan.Value) bool {
	return slices.ContainsFunc(Elements(object.Get(s.list)), s.standsFor)
}

func (s Separate) standsFor(element *plan.Value) bool {
	if !element.Is(plan.Object) {
		// An attachment has one value where its owner has a list. Another list, such as a
		// node group's subnets beside its cluster's, is a setting of its own.
		return element.Scalar() != "" && slices.ContainsFunc(s.values.Items, func(own plan.Value) bool {
			return own.Scalar() == element.Text && (provider.EndsAlike(own.Key, s.list) || s.isNamedForList())
		})
	}
	agreed := Agreements(element, s.values)
	return agreed > 1 || agreed == 1 && s.isNamedForList()
}

func (s Separate) isNamedForList() bool {
	words := provider.Stem(s.list)
	return len(words) > 0 && strings.Contains(s.Entry.Type, "_"+words[len(words)-1])
}

// Agreements counts the members that an element and an object both set, to the same value.
// It is 0 if they set one to different values. Blocks are left out, since their defaults differ.
func Agreements(element, object *plan.Value) (agreed int) {
	for member := range element.All() {
		own := object.Get(member.Key)
		isBlock := member.Any(func(v *plan.Value) bool { return v.Is(plan.Object) })
		if isBlock || member.Is(plan.Bool) || member.IsZero() || own.IsZero() || member.HasUnknown() || own.HasUnknown() {
			continue
		}
		if member.Equal(own) || member.Len() == own.Len() && holdsAll(own, member) {
			agreed++
		} else if member.Key != "id" {
			return 0
		}
	}
	return agreed
}

// holdsAll reports whether every value that is set in part stands somewhere in whole.
func holdsAll(whole, part *plan.Value) bool {
	held := map[plan.Text]bool{}
	for value := range whole.Scalars() {
		held[value.Text] = true
	}
	return !part.Any(func(v *plan.Value) bool { return v.Scalar() != "" && !v.IsZero() && !held[v.Text] })
}

// dropSeparateElements takes out of a drift the elements that another resource accounts for in full.
func (c *Change) dropSeparateElements() {
	for _, attribute := range slices.Collect(c.EditedLists()) {
		separates := c.SeparateElements(attribute)
		for _, side := range []*plan.Value{c.Before(), c.After()} {
			if list := side.Get(attribute); list.Is(plan.List) {
				list.Items = slices.DeleteFunc(list.Items, func(element plan.Value) bool {
					return slices.ContainsFunc(separates, func(s Separate) bool {
						return !s.hasDrifted() && s.standsFor(&element) && holdsAll(s.values, &element)
					})
				})
			}
		}
	}
}

// hasDrifted reports whether the resource itself was changed outside Terraform.
func (s Separate) hasDrifted() bool {
	if s.plan.drifted == nil {
		s.plan.drifted = map[string]bool{}
		for _, entry := range s.plan.Drift {
			c := s.plan.ChangeOf(entry)
			s.plan.drifted[entry.Address.Text] = c != nil && len(c.Edited) > 0
		}
	}
	return s.plan.drifted[s.Address()]
}
