package diffview

import (
	"cmp"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// verdict is how much two values differ. A collection's is its items' highest.
type verdict uint8

const (
	same verdict = iota
	// noise is null on one side and empty on the other.
	noise
	// computed is an unknown value that the configuration does not set.
	computed
	edited
)

// comparison walks the two values of one change.
type comparison struct {
	plan   *prepared.Plan
	change *prepared.Change
	// path leads to the value in hand.
	path plan.Path
	// embedded is set inside JSON that a string holds, where null, empty and
	// absent may all mean different things.
	embedded bool
}

func newComparison(p *prepared.Plan, c *prepared.Change) *comparison {
	const usualDepth = 4
	return &comparison{plan: p, change: c, path: make(plan.Path, 0, usualDepth)}
}

func (c *comparison) enter(step plan.Step) { c.path = append(c.path, step) }
func (c *comparison) leave()               { c.path = c.path[:len(c.path)-1] }

// judgeAt judges the values one step down.
func (c *comparison) judgeAt(step plan.Step, old, planned *plan.Value) verdict {
	c.enter(step)
	result := c.judge(old, planned)
	c.leave()
	return result
}

func (c *comparison) judge(old, planned *plan.Value) verdict {
	switch {
	case planned.Is(plan.Unknown):
		if c.origin(old, planned) == report.Provider {
			return computed
		}
		return edited
	case old.Is(plan.Null) || planned.Is(plan.Null):
		return c.judgeAgainstNull(old, planned)
	case old.Kind != planned.Kind || old.Text != planned.Text || old.Kind == plan.List && old.Len() != planned.Len():
		return edited
	}
	worst := same
	if old.Kind == plan.List {
		for i := 0; i < old.Len() && worst < edited; i++ {
			worst = max(worst, c.judgeAt(plan.Index(i), &old.Items[i], &planned.Items[i]))
		}
	} else if old.Kind == plan.Object {
		for a, b := range plan.Members(old, planned) {
			if worst = max(worst, c.judgeAt(plan.Attr(keyOf(a, b)), a, b)); worst == edited {
				break
			}
		}
	}
	return worst
}

func (c *comparison) judgeAgainstNull(old, planned *plan.Value) verdict {
	// A key that comes or goes is an edit, whatever its value. An attribute is
	// always there, so only a map or a document can lose one.
	keyComesOrGoes := (old == nil) != (planned == nil) && len(c.path) > 1
	other := old
	if old.Is(plan.Null) {
		other = planned
	}
	switch {
	case other.Is(plan.Null) && !keyComesOrGoes:
		return same
	case c.embedded || keyComesOrGoes || len(c.path) > 0 && c.path[len(c.path)-1].IsIndex:
		return edited
	case isEmpty(other) || other.Len() == 0 && other.IsZero() && c.providerFillsIn(other == old):
		return noise
	}
	return edited
}

// providerFillsIn reports whether false or 0 against null is the provider's
// doing: it stores them for what is not set, and a new object starts without.
func (c *comparison) providerFillsIn(wasZero bool) bool {
	if c.change.Shown.Subject == report.Drift {
		return !wasZero
	}
	return wasZero && c.change.Shown.Action == report.Replace
}

func isEmpty(v *plan.Value) bool { return !v.Is(plan.Unknown) && v.Len() == 0 && v.Scalar() == "" }

func isCollection(v *plan.Value) bool { return v.Is(plan.List) || v.Is(plan.Object) }

func keyOf(a, b *plan.Value) string { return cmp.Or(a, b).Key }

// edit is a top-level attribute that is edited or computed.
type edit struct {
	name         string
	old, planned *plan.Value
	verdict      verdict
}

// edits lists what differs in an object that exists before and after. It
// leaves out noise, and a mirror that only repeats its original.
func (c *comparison) edits(before, after *plan.Value) []edit {
	if !before.Is(plan.Object) || !after.Is(plan.Object) {
		return nil
	}
	var edits []edit
	for old, planned := range plan.Members(before, after) {
		name := keyOf(old, planned)
		if v := c.judgeAt(plan.Attr(name), old, planned); v >= computed && !repeats(name, before, after) {
			edits = append(edits, edit{name, old, planned, v})
		}
	}
	return edits
}

// isPerhapsComputed reports whether an attribute is unknown with nothing to show
// that an unknown flows into it. Modules pass null for most that they can set.
func (c *comparison) isPerhapsComputed(e edit) bool {
	c.enter(plan.Attr(e.name))
	defer c.leave()
	return e.planned.Is(plan.Unknown) && c.origin(e.old, e.planned) != report.Upstream
}

// repeats reports whether the named member is a provider's mirror, such as
// tags_all, in which nothing changes that does not change in the original.
func repeats(name string, before, after *plan.Value) bool {
	original := provider.Mirrored(name)
	if original == "" || after.Get(name).Is(plan.Unknown) || before.Get(original) == nil && after.Get(original) == nil {
		return false
	}
	oldOriginal, newOriginal := before.Get(original), after.Get(original)
	if before.Get(name).Equal(oldOriginal) && after.Get(name).Equal(newOriginal) {
		return true
	}
	for old, planned := range plan.Members(before.Get(name), after.Get(name)) {
		key := keyOf(old, planned)
		if !old.Equal(planned) && (!old.Equal(oldOriginal.Get(key)) || !planned.Equal(newOriginal.Get(key))) {
			return false
		}
	}
	return before.Get(name).Is(plan.Object) || after.Get(name).Is(plan.Object)
}

// differsForSure reports whether two values differ whatever the unknowns in
// planned turn out to be.
func (c *comparison) differsForSure(old, planned *plan.Value) bool {
	switch {
	case !planned.HasUnknown():
		return c.judge(old, planned) == edited
	case planned.Kind == plan.Unknown:
		return false
	case planned.Kind == plan.List && (old.Len() != 1 || planned.Len() != 1):
		return listsDifferForSure(old, planned)
	case planned.Kind == plan.List:
		return c.differsForSureAt(plan.Index(0), &old.Items[0], &planned.Items[0])
	}
	for a, b := range plan.Members(old, planned) {
		if c.differsForSureAt(plan.Attr(keyOf(a, b)), a, b) {
			return true
		}
	}
	return false
}

func (c *comparison) differsForSureAt(step plan.Step, old, planned *plan.Value) bool {
	c.enter(step)
	defer c.leave()
	return c.differsForSure(old, planned)
}

// listsDifferForSure goes by content, since unknowns reorder a set.
func listsDifferForSure(old, planned *plan.Value) bool {
	had := make(map[hash]bool, old.Len())
	for element := range old.All() {
		had[contentOf(element)] = true
	}
	for element := range planned.All() {
		if !element.HasUnknown() && !had[contentOf(element)] {
			return true
		}
	}
	return old.Len() > planned.Len() || old.Len() == 0
}
