package rule

import (
	"maps"
	"slices"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// Object is a managed object of the plan, whether it changes or not.
type Object struct {
	Entry *plan.Change
	plan  *Plan
}

// Values parses the object as it exists or, if it is new, as it is planned.
func (o Object) Values() *plan.Value {
	before, after := o.plan.Secrets.Values(o.Entry)
	if before.Is(plan.Null) {
		return after
	}
	return before
}

// Address is the object's address.
func (o Object) Address() string { return o.Entry.Address.Text }

// Stays reports whether the object is there after the apply.
func (o Object) Stays() bool { return !o.Entry.Actions.Delete() && !o.Entry.Actions.Forget() }

// relations holds the indexes by which rules relate objects. Each is built when
// it is first asked for, so that a plan pays only for the types that it changes.
type relations struct {
	byType    map[string][]Object
	byValue   map[[2]string]map[plan.Text][]Object
	destroyed map[plan.Text][]*Change
	drifted   map[string]bool
}

// Objects returns the live managed objects by type.
func (p *Plan) Objects() map[string][]Object {
	if p.byType == nil {
		p.byType, p.byValue = map[string][]Object{}, map[[2]string]map[plan.Text][]Object{}
		for _, entry := range p.Resources {
			if !entry.Address.IsData() && entry.Deposed == "" && entry.DeferredReason == "" {
				resourceType := provider.Unversioned(entry.Type)
				p.byType[resourceType] = append(p.byType[resourceType], Object{entry, p})
			}
		}
	}
	return p.byType
}

// A value that very many objects hold is a name that each copy of a module
// repeats. These limits keep such a plan linear.
const (
	manyHolders = 16
	mostHolders = 200
)

// Holding returns the objects of a type that have the value at, or inside, a path.
// Of many, it prefers those in the change's own module.
func (c *Change) Holding(resourceType, path string, value *plan.Value) []Object {
	holders := c.Plan.holding(resourceType, path, value)
	if len(holders) > manyHolders {
		if near := refgraph.Inside(holders, c.Entry.Address.Module, func(o Object) addr.Instance { return o.Entry.Address }); len(near) > 0 {
			holders = near
		}
	}
	return holders[:min(len(holders), mostHolders)]
}

func (p *Plan) holding(resourceType, path string, value *plan.Value) []Object {
	if value.Scalar() == "" {
		return nil
	}
	objects, key := p.Objects()[provider.Unversioned(resourceType)], [2]string{resourceType, path}
	if p.byValue[key] == nil {
		index := map[plan.Text][]Object{}
		scratch := new(plan.Scratch)
		for _, object := range objects {
			scratch.Reset()
			values := scratch.Before(object.Entry)
			if values.Is(plan.Null) {
				values = scratch.After(object.Entry)
			}
			for held := range values.Lookup(path).Scalars() {
				index[held.Text] = append(index[held.Text], object)
			}
		}
		p.byValue[key] = index
	}
	return p.byValue[key][value.Text]
}

// Destroyed returns the destroyed or replaced objects that the value of an
// attribute names. An ARN or a path names one by itself; a plain name needs an
// attribute that fits the type.
func (p *Plan) Destroyed(attribute string, value *plan.Value) []*Change {
	text := value.Scalar()
	if text == "" {
		return nil
	}
	if p.destroyed == nil {
		p.indexDestroyed()
	}
	isQualified := text.HasPrefix("arn:") || text.Contains("/")
	return slices.DeleteFunc(slices.Clone(p.destroyed[text]), func(c *Change) bool {
		return !isQualified && !provider.CanName(attribute, c.Type())
	})
}

func (p *Plan) indexDestroyed() {
	p.destroyed = map[plan.Text][]*Change{}
	for _, c := range p.Changes {
		if !c.Shown.Destroys() || c.Shown.Deposed != "" {
			continue
		}
		old, change := c.Entry.Before(), p.Inspect(c)
		for _, identifier := range provider.Identifiers() {
			// One of each type is enough, and keeps a name that thousands share cheap.
			text := old.Lookup(identifier).Scalar()
			isAlike := func(other *Change) bool { return other.Type() == change.Type() && other.Creates() == change.Creates() }
			if !provider.IsKept(old) && !slices.ContainsFunc(p.destroyed[text], isAlike) {
				p.destroyed[text] = append(p.destroyed[text], change)
			}
		}
	}
}

// NewReferent returns the one object that this plan creates and that an argument
// of the entry refers to, or nil.
func (p *Plan) NewReferent(entry *plan.Change, attribute string) *plan.Change {
	block := p.Block(entry.Address)
	if block == nil {
		return nil
	}
	_, reach := p.Graph.Argument(block, plan.Path{plan.Attr(attribute)})
	if len(reach.Targets) == 0 || slices.ContainsFunc(reach.Targets, func(t refgraph.Target) bool { return t.Block != reach.Targets[0].Block }) {
		return nil
	}
	if changes := p.Graph.Changes(entry.Address, reach.Targets[0]); len(changes) == 1 && changes[0].Does(tfjson.ActionCreate) {
		return changes[0]
	}
	return nil
}

// IsForSomethingNew reports whether a new object refers to something new too,
// through one of the attributes.
func (c *Change) IsForSomethingNew(attributes ...string) bool {
	if c.Shown.Action != report.Create || c.Block == nil {
		return false
	}
	for _, attribute := range attributes {
		_, reach := c.Plan.Graph.Argument(c.Block, plan.Path{plan.Attr(attribute)})
		for _, target := range reach.Targets {
			if changes := c.Plan.Graph.Changes(c.Entry.Address, target); len(changes) > 0 && changes[0].Actions.Create() {
				return true
			}
		}
	}
	return false
}

// Arguments lists the names of the block's arguments, but for some.
func (c *Change) Arguments(except ...string) []string {
	if c.Block == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.Block.Arguments)), func(name string) bool { return slices.Contains(except, name) })
}
