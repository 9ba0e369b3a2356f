package diffview

import (
	"slices"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// changedCover stands in for a secret that differs.
const changedCover = "(sensitive, changed)"

// pair writes the value in hand.
func (w *writer) pair(name label, n delta.Node) {
	switch old, planned := n.Old, n.New; {
	case old == nil:
		w.whole(added(), name, planned)
	case planned == nil:
		w.whole(removed(), name, old)
	case planned.Kind == plan.Unknown:
		w.becomesUnknown(name, old)
	case n.Verdict == delta.Same && (w.urgency() == 0 || planned.Len() == 0 || planned.Sensitive):
		w.unchanged(name, planned)
	case w.isCovered(old) || w.isCovered(planned):
		w.covered(name, n)
	case n.Opened != nil:
		w.text(name, old.Text, planned.Text, n.Opened)
	case old.Kind == plan.Object && planned.Kind == plan.Object:
		w.nested(changedSign, name, "{", "}", func() { w.members(side{sign: changedSign}, n) })
	case old.Kind == plan.List && planned.Kind == plan.List:
		w.list(name, n)
	default:
		w.exchange(name, old, planned)
	}
}

func (w *writer) unchanged(name label, v *plan.Value) {
	first := len(w.lines)
	isNoted := w.urgency() > 0
	w.whole(kept(), name, v)
	if isNoted {
		w.lines[first].Sign = changedSign
		w.remarkOn(first, "same value")
	}
}

// isCovered reports whether all of a value is a secret.
func (w *writer) isCovered(v *plan.Value) bool {
	return !v.Is(plan.Null) && (v.Sensitive || w.plan.Secrets.IsWhole(v.Text))
}

func (w *writer) covered(name label, n delta.Node) {
	switch old, planned := n.Old, n.New; {
	case !w.isCovered(old) || !w.isCovered(planned):
		w.exchange(name, old, planned)
	case planned.HasUnknown() && !n.DiffersForSure():
		w.head(changedSign, name, span("(sensitive, partly known after apply)", report.Masked))
	default:
		w.head(changedSign, name, span(changedCover, report.Masked))
	}
}

// exchange writes a value that has nothing in common with the one before it.
func (w *writer) exchange(name label, old, planned *plan.Value) {
	from, oldFits := w.inline(old, report.Old)
	to, newFits := w.inline(planned, report.New)
	switch {
	case !oldFits || !newFits:
		w.whole(removed(), name, old)
		w.whole(added(), name, planned)
	default:
		w.head(changedSign, name, slices.Concat(from, []report.Span{punctuation(arrow)}, to)...)
	}
}

// becomesUnknown folds a long old value: written out as removed, it would read
// as if it were going away.
func (w *writer) becomesUnknown(name label, old *plan.Value) {
	unknown := []report.Span{punctuation(arrow), span(secret.NotYetKnown, report.NotYetKnown)}
	if from, fits := w.inline(old, report.Old); fits {
		w.head(changedSign, name, append(from, unknown...)...)
		return
	}
	w.head(changedSign, name, append([]report.Span{span(outline(old), report.Old)}, unknown...)...)
	w.indented(func() {
		first := len(w.lines)
		w.whole(kept(), label{}, old)
		if n := len(w.lines) - first; !w.unfolded {
			w.lines = w.lines[:first]
			w.fold(n, "old value, "+report.Plural(n, "line"))
		}
	})
}

func outline(v *plan.Value) string {
	switch v.Kind {
	case plan.List:
		return "[…]"
	case plan.Object:
		return "{…}"
	default:
		return `"…"`
	}
}

// whole writes a value that is all added, all removed or all kept.
func (w *writer) whole(of side, name label, v *plan.Value) {
	if spans, fits := w.inline(v, of.role); fits {
		w.head(of.sign, name, spans...)
		return
	}
	if spans, fits := w.inlineElement(v, of.role); fits && name.name == "" && len(w.path) > 0 {
		w.head(of.sign, name, spans...)
		return
	}
	switch {
	case v.Kind == plan.String:
		w.wholeText(of, name, v.Text)
	case v.Kind == plan.Object:
		w.nested(of.sign, name, "{", "}", func() { w.members(of, sides(of, v)) })
	case w.isBlock(name, v):
		w.block(of, name, sides(of, &v.Items[0]))
	default:
		w.nested(of.sign, name, "[", "]", func() {
			for i := range v.Items {
				w.enter(plan.Index(i))
				w.whole(of, label{}, &v.Items[i])
				w.leave()
			}
		})
	}
}

// sides puts a value where its side has it.
func sides(of side, v *plan.Value) delta.Node {
	switch of {
	case added():
		return delta.Node{New: v}
	case removed():
		return delta.Node{Old: v}
	}
	return delta.Node{Old: v, New: v}
}

// isBlock reports whether a list is how a plan writes a single nested block.
func (w *writer) isBlock(name label, v *plan.Value) bool {
	return !w.embedded && name.name != "" && v.Len() == 1 && v.Items[0].Kind == plan.Object && !v.Items[0].Sensitive
}

func (w *writer) block(of side, name label, only delta.Node) {
	heading := append([]report.Span{span(name.name, report.Name), punctuation(" {")}, w.takeNotes()...)
	w.enter(plan.Index(0))
	w.line(of.sign, append(heading, w.takeNotes()...)...)
	w.indented(func() { w.members(of, only) })
	w.line(" ", punctuation("}"))
	w.leave()
}
