package diffview

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// changedCover stands in for a secret that differs.
const changedCover = "(sensitive, changed)"

// pair writes the value in hand. Old or planned is nil where it is absent.
func (w *writer) pair(name label, old, planned *plan.Value) {
	switch {
	case old == nil:
		w.whole(added(), name, planned)
	case planned == nil:
		w.whole(removed(), name, old)
	case planned.Kind == plan.Unknown:
		w.becomesUnknown(name, old)
	case w.judge(old, planned) == same && (w.urgency() == 0 || planned.Len() == 0 || planned.Sensitive):
		w.unchanged(name, planned)
	case w.isCovered(old) || w.isCovered(planned):
		w.covered(name, old, planned)
	case old.Kind == plan.String && planned.Kind == plan.String:
		w.text(name, string(old.Text), string(planned.Text))
	case old.Kind == plan.Object && planned.Kind == plan.Object:
		w.nested(changedSign, name, "{", "}", func() { w.members(side{sign: changedSign}, old, planned) })
	case old.Kind == plan.List && planned.Kind == plan.List:
		w.list(name, old, planned)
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

func (w *writer) covered(name label, old, planned *plan.Value) {
	switch {
	case !w.isCovered(old) || !w.isCovered(planned):
		w.exchange(name, old, planned)
	case planned.HasUnknown() && !w.differsForSure(old, planned):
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
	old, planned := sides(of, v)
	switch {
	case v.Kind == plan.String:
		w.wholeText(of, name, string(v.Text))
	case v.Kind == plan.Object:
		w.nested(of.sign, name, "{", "}", func() { w.members(of, old, planned) })
	case w.isBlock(name, v):
		w.block(of, name, old, planned)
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
func sides(of side, v *plan.Value) (old, planned *plan.Value) {
	switch of {
	case added():
		return nil, v
	case removed():
		return v, nil
	}
	return v, v
}

// isBlock reports whether a list is how a plan writes a single nested block.
func (w *writer) isBlock(name label, v *plan.Value) bool {
	return !w.embedded && name.name != "" && v.Len() == 1 && v.Items[0].Kind == plan.Object && !v.Items[0].Sensitive
}

func (w *writer) block(of side, name label, old, planned *plan.Value) {
	heading := append([]report.Span{span(name.name, report.Name), punctuation(" {")}, w.takeNotes()...)
	first := plan.Path{plan.Index(0)}
	w.enter(first[0])
	w.line(of.sign, append(heading, w.takeNotes()...)...)
	w.indented(func() { w.members(of, old.At(first), planned.At(first)) })
	w.line(" ", punctuation("}"))
	w.leave()
}
