package graph

import (
	"iter"
	"slices"
	"strings"

	"planreview/analysis/internal/cause/match"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// Form says what kind of difference an edit is.
type Form uint8

const (
	// Whole concerns the object itself: it is created, deleted, read, moved or
	// imported, or replaced for a stated reason.
	Whole Form = iota
	// Known is a value that differs.
	Known
	// Unknown is a value that is not known until apply.
	Unknown
)

// AttrChange is one difference in a change, or "edit" for short, which is explained by itself.
type AttrChange struct {
	Change *Change
	Form   Form
	// Path counts an element's name as its index.
	Path plan.Path
	// Diff holds the real scalars, with JSON and base64 opened.
	match.Diff
	// InText is set where Old and New hold the lines that differ in a longer text.
	InText    bool
	Sensitive bool
	// MaybeProviderSet is set where the provider may have made the edit by itself.
	MaybeProviderSet bool
	// Spelling is set where the old and the new value say the same. So is MaybeProviderSet.
	Spelling delta.Spelling
	// FromDefaults is set on a tag or label that the provider's defaults set.
	FromDefaults bool
	// HiddenBy is the deferred read whose arguments gave the edit away, or nil.
	HiddenBy *Change
	// IsUncovered is set on an edit inside a value that the plan leaves unknown, and the code computes.
	IsUncovered bool

	isShare bool
	code    *whatif.Answer
	links   []*Link
	sources *Sources
}

// Link is a recorded claim.
type Link struct {
	Claim
	// cause enters the plan here, and carries comes from upstream.
	cause, carries *Cause
}

// Links returns what is claimed about the edit.
func (e *AttrChange) Links() []*Link { return e.links }

// IsExplained reports whether anything is claimed about the edit.
func (e *AttrChange) IsExplained() bool { return len(e.links) > 0 }

// IsOpenValue reports whether the edit is known, is not the provider's own, and
// has no explanation yet.
func (e *AttrChange) IsOpenValue() bool {
	return e.Form == Known && !e.IsExplained() && !e.MaybeProviderSet
}

// Cause returns the cause that explains the edit directly, or nil.
func (e *AttrChange) Cause() *Cause {
	if len(e.links) == 0 || e.links[0].cause == nil {
		return nil
	}
	return e.links[0].cause.find()
}

// Attribute returns the top-level attribute, or "" for a whole edit.
func (e *AttrChange) Attribute() string { return e.Path.Attribute() }

// Held returns what the edit's place held. A read has no old values, so it goes
// by those of the first change that waits for it.
func (e *AttrChange) Held() []plan.Text {
	if consumer := e.Change.consumer; consumer != nil {
		return consumer.Old
	}
	return e.Old
}

// TurnsUnknown reports whether the place had a value, and has none until apply.
func (e *AttrChange) TurnsUnknown() bool { return e.Form == Unknown && len(e.Held()) > 0 }

// IsScalar reports whether the edit has at most one value on either side.
func (e *AttrChange) IsScalar() bool { return len(e.Old) <= 1 && len(e.New) <= 1 }

// Exchanges reports whether one value takes the place of another.
func (e *AttrChange) Exchanges() bool { return len(e.Old) == 1 && len(e.New) == 1 }

// IsElement reports whether the edit concerns a whole element of a list.
func (e *AttrChange) IsElement() bool { return len(e.Path) > 0 && e.Path[len(e.Path)-1].IsIndex }

// Setting returns the name of what the edit sets: its key or, in a text, that of
// the one line that gets a new value.
func (e *AttrChange) Setting() plan.Text {
	if e.InText && e.Exchanges() {
		old, _ := match.Setting(e.Old[0])
		if planned, _ := match.Setting(e.New[0]); old != "" && old == planned {
			return old
		}
	}
	return e.Key
}

// Comparable returns the edit's difference. For an instance that comes or goes,
// that is its keys.
func (e *AttrChange) Comparable() *match.Diff {
	switch {
	case e.Form != Whole:
		return &e.Diff
	case e.Change.Does(report.Create):
		return &match.Diff{New: e.Change.KeyNames()}
	}
	return &match.Diff{Old: e.Change.KeyNames()}
}

// Share returns an edit that stands for some part of this one's attribute. It
// joins the change when something is claimed about it.
func (e *AttrChange) Share() *AttrChange {
	share := &AttrChange{Change: e.Change, Form: Known, Path: e.Path[:1], sources: e.sources, isShare: true}
	share.Key = plan.Text(e.Attribute())
	return share
}

// TagNoun returns "tag" or "label" if the edit is to one, and otherwise "".
func (e *AttrChange) TagNoun() string {
	for _, step := range e.Path[:max(0, len(e.Path)-1)] {
		holdsTags := step.Key == "tags" || step.Key == "tag" || step.Key == "labels"
		if holdsTags && plan.Text(step.Key) != e.Key && e.IsScalar() {
			return strings.TrimSuffix(step.Key, "s")
		}
	}
	return ""
}

// ForcesReplacement reports whether the plan names the edit as a trigger.
func (e *AttrChange) ForcesReplacement() bool {
	if e.Form == Whole {
		return e == e.Change.Whole && isForcedByReason(e.Change.Entry.Reason)
	}
	return e.Change.isTrigger(e.Attribute())
}

// Siblings returns the known edits of the same attribute, with the edit itself.
func (e *AttrChange) Siblings() []*AttrChange {
	return slices.DeleteFunc(slices.Clone(e.Change.FirstEdits()), func(other *AttrChange) bool {
		return other.Form != Known || other.Attribute() != e.Attribute()
	})
}

// Expressions yields those that set the edit, from its argument's down to the
// narrowest that the configuration shows. Without a source, a map is one expression.
func (e *AttrChange) Expressions() iter.Seq[*plan.Expr] {
	return func(yield func(*plan.Expr) bool) {
		if e.Change.Block == nil {
			return
		}
		expr := e.Change.Block.Arguments[e.Attribute()]
		for i := 1; expr != nil && yield(expr) && i < len(e.Path); i++ {
			if e.Path[i].IsIndex && len(expr.Items) == 1 {
				expr = expr.Items[0]
			} else {
				expr = expr.Fields[e.Path[i].Key]
			}
		}
	}
}

// References returns those of the narrowest expression that sets the edit, and
// whether it sets nothing else. For an instance, that expression is the count.
func (e *AttrChange) References() (refs []plan.Ref, areOwn bool) {
	if block := e.Change.Block; e.Form == Whole && block != nil && block.Count != nil {
		return block.Count.Refs, true
	}
	depth := 0
	for expr := range e.Expressions() {
		refs = expr.Refs
		depth++
	}
	return refs, depth == len(e.Path)
}
