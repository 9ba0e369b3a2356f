package cause

import (
	"iter"
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// form says what kind of difference an edit is.
type form uint8

const (
	// whole concerns the object itself: it is created, deleted, read or moved,
	// or replaced for a stated reason.
	whole form = iota
	// known is a value that differs.
	known
	// unknown is a value that is not known until apply.
	unknown
)

// edit is one difference in a change, which is explained by itself.
type edit struct {
	node *node
	form form
	path plan.Path
	// key is the innermost attribute or map key. It is new, or gone, if
	// keyChanged is set.
	key        string
	keyChanged bool
	// old and new hold the scalars, with JSON and base64 opened. They are real.
	old, new  []string
	sensitive bool
	// doubtful is set where the provider may have made the edit by itself.
	doubtful bool
	// isPart is set where old and new hold only some lines of a text.
	isPart bool
	// hiddenBy is the deferred read whose arguments gave the edit away, or nil.
	hiddenBy *node

	links   []link
	sources *sources
	delta   *delta
}

// link explains an edit: by a change upstream, or else by a root.
type link struct {
	from *node
	// via is the edit upstream, where a single one is passed on.
	via *edit
	// attribute is the attribute upstream, where it is known.
	attribute string
	root      *root

	evidence   string
	confidence report.Confidence
	text       string
}

func (e *edit) isExplained() bool { return len(e.links) > 0 }

func (e *edit) attribute() string { return e.path.Attribute() }

// turnsUnknown reports whether e had a value, and has none until apply.
func (e *edit) turnsUnknown() bool { return e.form == unknown && len(e.old) > 0 }

// isScalar reports whether e has at most one value on either side.
func (e *edit) isScalar() bool { return len(e.old) <= 1 && len(e.new) <= 1 }

// isElement reports whether e concerns a whole element of a list.
func (e *edit) isElement() bool { return len(e.path) > 0 && e.path[len(e.path)-1].IsIndex }

// isProvidersOwn reports whether e is a plain attribute that its block does not
// set, and which has a value all the same.
func (e *edit) isProvidersOwn() bool {
	block := e.node.Block
	return block != nil && len(e.path) == 1 && block.Arguments[e.attribute()] == nil && len(e.new) > 0
}

// forcesReplacement reports whether the plan names the edit as a trigger.
func (e *edit) forcesReplacement() bool {
	if e.form == whole {
		return isForcedByReason(e.node.Entry.Reason)
	}
	return slices.ContainsFunc(e.node.Entry.ReplacePaths, func(path plan.Path) bool {
		return path.Attribute() == e.attribute()
	})
}

// root returns the cause that explains the edit directly, or nil.
func (e *edit) root() *root {
	if len(e.links) == 0 || e.links[0].root == nil {
		return nil
	}
	return e.links[0].root.find()
}

// open yields the edits of a form that nothing has explained yet.
func (s *Search) open(form form) iter.Seq[*edit] {
	return func(yield func(*edit) bool) {
		for _, n := range s.nodes {
			for _, e := range n.edits {
				if e.form == form && !e.isExplained() && !yield(e) {
					return
				}
			}
		}
	}
}

// openWholes yields the unexplained creations, deletions or reads.
func (s *Search) openWholes(actions ...report.Action) iter.Seq[*edit] {
	return func(yield func(*edit) bool) {
		for e := range s.open(whole) {
			if slices.Contains(actions, e.node.Shown.Action) && !yield(e) {
				return
			}
		}
	}
}

// rooted yields the edits that a root of one of the kinds explains directly.
func (s *Search) rooted(kinds ...report.CauseKind) iter.Seq[*edit] {
	return func(yield func(*edit) bool) {
		for _, n := range s.nodes {
			for _, e := range n.edits {
				if r := e.root(); r != nil && slices.Contains(kinds, r.kind) && !yield(e) {
					return
				}
			}
		}
	}
}
