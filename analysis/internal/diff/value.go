package diff

import (
	"cmp"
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
		w.text(name, old.Text, planned.Text)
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
	w.head(changedSign, name, append([]report.Span{span("(old value)", report.Old)}, unknown...)...)
	w.indented(func() {
		first := len(w.lines)
		w.whole(kept(), label{}, old)
		if n := len(w.lines) - first; !w.unfolded {
			w.lines = w.lines[:first]
			w.fold(n, "old value, "+report.Plural(n, "line"))
		}
	})
}

// whole writes a value that is all added, all removed or all kept.
func (w *writer) whole(of side, name label, v *plan.Value) {
	if spans, fits := w.inline(v, of.role); fits {
		w.head(of.sign, name, spans...)
		return
	}
	old, planned := sides(of, v)
	switch {
	case v.Kind == plan.String:
		w.wholeText(of, name, v.Text)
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

// longestInlineList is how wide a list of scalars may be to stay on one line.
const longestInlineList = 60

// inline writes a value on one line, if it fits on one.
func (w *writer) inline(v *plan.Value, role report.Role) (spans []report.Span, fits bool) {
	switch {
	case v.Kind == plan.Null:
		return []report.Span{span("null", role)}, true
	case v.Kind == plan.Unknown:
		return []report.Span{span(secret.NotYetKnown, report.NotYetKnown)}, true
	case w.isCovered(v):
		return []report.Span{span(secret.Cover, report.Masked)}, true
	case v.Kind == plan.String:
		if w.read(v.Text).isDocument() {
			return nil, false
		}
		return quoted(w.pieces(v.Text), role), true
	case v.Kind == plan.Object:
		return []report.Span{span("{}", role)}, v.Len() == 0
	case v.Kind == plan.List:
		return w.inlineList(v, role)
	}
	return []report.Span{span(w.plan.Secrets.Text(v.Text), role)}, true
}

func (w *writer) inlineList(v *plan.Value, role report.Role) (spans []report.Span, fits bool) {
	spans = []report.Span{span("[", role)}
	width := 0
	for i := range v.Items {
		element := &v.Items[i]
		width += len(cmp.Or(element.Text, secret.NotYetKnown)) + len(`"", `)
		if element.Len() > 0 || width > longestInlineList && v.Len() > 1 {
			return nil, false
		}
		inner, fits := w.inline(element, role)
		if !fits {
			return nil, false
		}
		if i > 0 {
			spans = append(spans, punctuation(", "))
		}
		spans = append(spans, inner...)
	}
	return append(spans, span("]", role)), true
}
