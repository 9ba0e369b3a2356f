package diffview

import (
	"slices"
	"strings"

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
func (w *writer) text(name label, old, planned string) {
	a, b := w.plan.Secrets.Open(plan.Text(old)), w.plan.Secrets.Open(plan.Text(planned))
	switch {
	case a.Encoding != b.Encoding, string(a.Text) == "" && !b.IsPlain(), string(b.Text) == "" && !a.IsPlain():
		w.wholeText(removed(), name, old)
		w.wholeText(added(), name, planned)
	case string(a.Text) == string(b.Text):
		w.head(changedSign, name, span("(same content, encoded differently)", report.Remark))
	case a.JSON != nil && b.JSON != nil:
		w.jsonText(name, a, b)
	case a.Encoding != "" || strings.Contains(string(a.Text), "\n") || strings.Contains(string(b.Text), "\n"):
		w.heredoc(changedSign, name, b, func() { w.changedLines(string(a.Text), string(b.Text)) })
	default:
		w.oneLine(name, old, planned)
	}
}

func (w *writer) jsonText(name label, old, planned secret.Document) {
	first := len(w.lines)
	isSame := false
	w.inJSON(name, planned, func() {
		if isSame = w.judge(old.JSON, planned.JSON) == same; isSame && !w.unfolded {
			w.head(changedSign, label{}, punctuation("…"))
		} else {
			w.pair(label{}, old.JSON, planned.JSON)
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

func (w *writer) wholeText(of side, name label, text string) {
	switch d := w.plan.Secrets.Open(plan.Text(text)); {
	case d.IsPlain():
		w.head(of.sign, name, quoted(w.pieces(text), of.role)...)
	case d.JSON != nil:
		w.inJSON(name, d, func() { w.whole(of, label{}, d.JSON) })
	case !strings.Contains(string(d.Text), "\n"):
		opening, closing := wrap(d, false)
		w.head(of.sign, name, slices.Concat(
			[]report.Span{punctuation(opening)}, quoted(w.pieces(string(d.Text)), of.role), []report.Span{punctuation(closing)})...)
	default:
		w.heredoc(of.sign, name, d, func() { w.wholeLines(of, string(d.Text)) })
	}
}

// longestPair is how long a string may be to stand beside its new value.
const longestPair = 120

// oneLine writes two strings without line breaks: side by side, or if they are
// long, one above the other with the changed words marked.
func (w *writer) oneLine(name label, old, planned string) {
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
