package diffview

import (
	"cmp"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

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
		if !w.plan.Secrets.Open(v.Text).IsPlain() {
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

// longestInlineElement is how wide an object in a list may be to stay on one line.
const longestInlineElement = 72

// inlineElement writes a small object of known scalars on one line.
func (w *writer) inlineElement(v *plan.Value, role report.Role) (spans []report.Span, fits bool) {
	width := 0
	for member := range v.All() {
		width += len(member.Key) + len(member.Text) + len(` = "", `)
		if v.Kind != plan.Object || member.Text == "" || width > longestInlineElement {
			return nil, false
		}
		value, fits := w.inline(member, role)
		if !fits {
			return nil, false
		}
		opening := ", "
		if spans == nil {
			opening = "{"
		}
		spans = append(spans, punctuation(opening), span(w.plan.Secrets.Key(member.Key), report.Name), punctuation(" = "))
		spans = append(spans, value...)
	}
	return append(spans, punctuation("}")), width > 0
}
