package diffview

import (
	"fmt"
	"slices"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

func (w *writer) list(name label, n delta.Node) {
	startsWithBlock := func(v *plan.Value) bool { return v.Len() > 0 && v.Items[0].Kind == plan.Object }
	switch {
	case w.isBlock(name, n.Old) && w.isBlock(name, n.New):
		w.block(side{sign: changedSign}, name, n.Elements()[0])
	// A nested block that comes or goes is spared its brackets.
	case n.Old.Len() == 0 && startsWithBlock(n.New):
		w.whole(added(), name, n.New)
	case n.New.Len() == 0 && startsWithBlock(n.Old):
		w.whole(removed(), name, n.Old)
	default:
		w.nested(changedSign, name, "[", "]", func() { w.elements(n.Elements(), n.Verdict) })
	}
}

// elements folds those that differ less than the worst of them.
func (w *writer) elements(elements []delta.Node, worst delta.Verdict) {
	isQuiet := func(e delta.Node) bool {
		return !w.unfolded && !e.Moved && !e.New.IsHidden() && (e.Verdict < worst || e.Verdict == delta.Same)
	}
	for len(elements) > 0 {
		n := 0
		for n < len(elements) && isQuiet(elements[n]) {
			n++
		}
		// One short neighbour takes no more room than its count.
		if n > 1 || n == 1 && !isShortScalar(elements[0].New) {
			w.fold(n, describeQuiet(elements[:n]))
		} else {
			n = 1
			w.element(elements[0])
		}
		elements = elements[n:]
	}
}

func isShortScalar(v *plan.Value) bool {
	return v.Len() == 0 && len(v.Text) <= longestInlineList && !v.Text.Contains("\n")
}

func describeQuiet(elements []delta.Node) string {
	if slices.ContainsFunc(elements, func(e delta.Node) bool { return e.Verdict > delta.Same }) {
		return fmt.Sprint(len(elements), " unchanged but for computed or empty values")
	}
	return fmt.Sprint(len(elements), " unchanged")
}

func (w *writer) element(e delta.Node) {
	if e.Verdict == delta.Same && e.New.IsHidden() {
		w.line(" ", span("# "+w.plan.Secrets.Text(e.New.Text), report.Remark))
		return
	}
	first := len(w.lines)
	w.enter(e.Step())
	w.pair(label{}, e)
	w.leave()
	if e.Moved {
		w.lines[first].Sign = changedSign
		w.remarkOn(first, fmt.Sprintf("moved from [%d] to [%d]", e.From, e.To))
	}
}
