package diffview

import (
	"slices"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// wrap returns the calls that turn the shown content back into the string.
func wrap(d secret.Document, isJSON bool) (opening, closing string) {
	if isJSON {
		opening, closing = "jsonencode(", ")"
	}
	if d.Encoding != "" {
		opening, closing = d.Encoding+"("+opening, closing+")"
	}
	return opening, closing
}

// text writes two strings that differ.
func (w *writer) text(name label, old, planned plan.Text, opened *delta.Documents) {
	switch a, b := opened.Old, opened.New; {
	case a.Encoding != b.Encoding, a.Text == "" && !b.IsPlain(), b.Text == "" && !a.IsPlain():
		w.wholeText(removed(), name, old)
		w.wholeText(added(), name, planned)
	case a.Text == b.Text:
		w.head(changedSign, name, span("(same content, encoded differently)", report.Remark))
	case opened.JSON != nil:
		w.jsonText(name, opened)
	case opened.HasLines():
		w.heredoc(changedSign, name, b, func() { w.changedLines(opened) })
	default:
		w.oneLine(name, old, planned)
	}
}

func (w *writer) jsonText(name label, opened *delta.Documents) {
	first, isSame := len(w.lines), opened.JSON.Verdict == delta.Same
	w.inJSON(name, opened.New, func() {
		if isSame && !w.unfolded {
			w.head(changedSign, label{}, punctuation("…"))
		} else {
			w.pair(label{}, *opened.JSON)
		}
	})
	if isSame {
		w.lines[first].Sign = changedSign
		w.remarkOn(first, "same JSON; only spacing, escapes or key order differ")
	}
}

// inJSON wraps what inside writes in the calls that encode it.
func (w *writer) inJSON(name label, d secret.Document, inside func()) {
	opening, closing := wrap(d, true)
	w.head(" ", label{name: name.name}, punctuation(opening))
	heading := w.lines[len(w.lines)-1].Spans
	w.lines = w.lines[:len(w.lines)-1]
	split := slices.Index(heading, punctuation(opening)) + 1

	first, outer := len(w.lines), w.embedded
	w.embedded = true
	inside()
	w.embedded = outer

	last := &w.lines[len(w.lines)-1]
	last.Spans = append(last.Spans, punctuation(closing))
	w.lines[first].Spans = slices.Concat(heading[:split], w.lines[first].Spans, heading[split:])
}

func (w *writer) heredoc(sign string, name label, d secret.Document, inside func()) {
	opening, closing := wrap(d, false)
	w.nested(sign, name, opening+"<<-EOT", "EOT"+closing, inside)
}

func (w *writer) wholeText(of side, name label, text plan.Text) {
	switch d := w.plan.Secrets.Open(text); {
	case d.IsPlain():
		w.head(of.sign, name, quoted(w.pieces(text), of.role)...)
	case d.JSON != nil:
		w.inJSON(name, d, func() { w.whole(of, label{}, d.JSON) })
	case !d.Text.Contains("\n"):
		opening, closing := wrap(d, false)
		w.head(of.sign, name, slices.Concat(
			[]report.Span{punctuation(opening)}, quoted(w.pieces(d.Text), of.role), []report.Span{punctuation(closing)})...)
	default:
		w.heredoc(of.sign, name, d, func() { w.wholeLines(of, d.Text) })
	}
}

// longestPair is how long a string may be to stand beside its new value.
const longestPair = 120

// oneLine writes two strings without line breaks: side by side, or if they are
// long, one above the other with the changed words marked.
func (w *writer) oneLine(name label, old, planned plan.Text) {
	a, b := w.pieces(old), w.pieces(planned)
	markChangedSecrets(a, b)
	switch {
	case slices.EqualFunc(a, b, looksAlike):
		w.head(changedSign, name, quoted(b, report.Unchanged)...)
	case max(len(old), len(planned)) <= longestPair:
		w.head(changedSign, name, slices.Concat(quoted(a, report.Old), []report.Span{punctuation(arrow)}, quoted(b, report.New))...)
	default:
		a, b = markChangedWords(a, b)
		a, cut := w.shorten(a)
		b, _ = w.shorten(b)
		w.head(removed().sign, name, quotedWords(a)...)
		w.head(added().sign, name, quotedWords(b)...)
		w.foldCharacters(cut)
	}
}
