package diffview

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

func (w *writer) list(name label, old, planned *plan.Value) {
	if w.isBlock(name, old) && w.isBlock(name, planned) {
		w.block(side{sign: changedSign}, name, old, planned)
		return
	}
	if old.Len() == 0 || planned.Len() == 0 {
		w.fillOrEmpty(name, old, planned)
		return
	}
	w.nested(changedSign, name, "[", "]", func() { w.elements(old, planned) })
}

// fillOrEmpty spares a nested block that comes or goes its brackets.
func (w *writer) fillOrEmpty(name label, old, planned *plan.Value) {
	switch {
	case planned.Len() > 0 && planned.Items[0].Kind == plan.Object:
		w.whole(added(), name, planned)
	case old.Len() > 0 && old.Items[0].Kind == plan.Object:
		w.whole(removed(), name, old)
	default:
		w.nested(changedSign, name, "[", "]", func() { w.elements(old, planned) })
	}
}

func (w *writer) elements(old, planned *plan.Value) {
	steps := matchElements(old.Items, planned.Items)
	worst := same
	for i := range steps {
		steps[i].verdict = edited
		if s := &steps[i]; s.isKept() && !s.isMoved {
			s.verdict = w.judgeAt(plan.Index(s.planned), &old.Items[s.old], &planned.Items[s.planned])
		}
		worst = max(worst, steps[i].verdict)
	}
	isQuiet := func(s step) bool { return !w.unfolded && (s.verdict < worst || s.verdict == same) }
	for len(steps) > 0 {
		n := 0
		for n < len(steps) && isQuiet(steps[n]) {
			n++
		}
		// One short neighbour takes no more room than its count.
		if n > 1 || n == 1 && !isShortScalar(&planned.Items[steps[0].planned]) {
			w.fold(n, describeQuiet(steps[:n]))
		} else {
			n = 1
			w.element(steps[0], old, planned)
		}
		steps = steps[n:]
	}
}

func isShortScalar(v *plan.Value) bool {
	return v.Len() == 0 && len(v.Text) <= longestInlineList && !strings.Contains(string(v.Text), "\n")
}

func describeQuiet(steps []step) string {
	if slices.ContainsFunc(steps, func(s step) bool { return s.verdict > same }) {
		return fmt.Sprint(len(steps), " unchanged but for computed or empty values")
	}
	return fmt.Sprint(len(steps), " unchanged")
}

func (w *writer) element(s step, old, planned *plan.Value) {
	first := len(w.lines)
	defer w.leave()
	switch {
	case s.planned == none:
		w.enter(plan.Index(s.old))
		w.whole(removed(), label{}, &old.Items[s.old])
	case s.old == none:
		w.enter(plan.Index(s.planned))
		w.whole(added(), label{}, &planned.Items[s.planned])
	default:
		w.enter(plan.Index(s.planned))
		w.pair(label{}, &old.Items[s.old], &planned.Items[s.planned])
	}
	if s.isMoved {
		w.lines[first].Sign = changedSign
		w.remarkOn(first, fmt.Sprintf("moved from [%d] to [%d]", s.old, s.planned))
	}
}
