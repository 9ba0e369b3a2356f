package graph

import (
	"slices"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/diffview"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// respelled adds a difference in spelling. It stays among the edits, since an edit
// of the code may be behind it, but no guess takes it up.
func (s *splitter) respelled(n *delta.Node) {
	e := s.add(n.Old, n.New)
	e.Spelling, e.MaybeProviderSet = n.Spelling, true
	if n.Opened != nil {
		e.Old, e.New = nil, nil
	}
}

// needsNoise reports whether null against empty must explain an attribute: it is all
// that differs in the change, or in a value that forces the replacement.
func (s *splitter) needsNoise(attribute *delta.Node) bool {
	shown := s.change.Shown
	if shown.Subject == report.Drift {
		return false // Its summary may still be in the making.
	}
	isAllThatDiffers := s.change.Does(report.Update) && s.tree.Spelling != 0 && shown.Summary != diffview.SensitivityOnly
	return attribute.Spelling != 0 && (isAllThatDiffers || s.change.isTrigger(attribute.Key))
}

// isOnlyRespelled reports whether spelling is all that brings about c, which is split.
func (c *Change) isOnlyRespelled(tree *delta.Tree) bool {
	if c.Does(report.Replace) {
		// A new object differs in much that the provider sets.
		return tree.ForcingSpelling() != 0 && !slices.ContainsFunc(c.Edits, func(e *AttrChange) bool { return !e.MaybeProviderSet })
	}
	return tree.Spelling != 0
}

func isRespelled(e *AttrChange) bool { return e.Spelling != 0 }

// isOnlyReordered reports whether elements of a list move, while its edits are all spelling.
func isOnlyReordered(list *delta.Node, edits []*AttrChange) bool {
	return list.Old.Is(plan.List) && list.New.Is(plan.List) && len(Without(edits, isRespelled)) == 0 &&
		slices.ContainsFunc(list.Elements(), func(element delta.Node) bool { return element.Moved })
}

// spellingLast puts first the edits that can speak for a change.
func spellingLast(edits []*AttrChange) []*AttrChange {
	slices.SortStableFunc(edits, func(a, b *AttrChange) int { return Rank(isRespelled(a)) - Rank(isRespelled(b)) })
	return edits
}
