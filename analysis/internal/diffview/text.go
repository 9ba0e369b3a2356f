package diffview

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// document is what a string holds.
type document struct {
	// encoding is the function that text was encoded with, if any.
	encoding string
	text     string
	// json is set where text is a JSON object or list.
	json *plan.Value
}

func (d document) isDocument() bool {
	return d.encoding != "" || d.json.Len() > 0 || strings.Contains(d.text, "\n")
}

// wrap returns the calls that turn the shown content back into the string.
func (d document) wrap(isJSON bool) (opening, closing string) {
	if isJSON {
		opening, closing = "jsonencode(", ")"
	}
	if d.encoding != "" {
		opening, closing = d.encoding+"("+opening, closing+")"
	}
	return opening, closing
}

func (w *writer) read(text string) document {
	d := document{text: text}
	if decoded, ok := plan.DecodeBase64Gzip(text); ok {
		d = document{encoding: "base64gzip", text: decoded}
	} else if decoded, ok := plan.DecodeBase64(text); ok {
		d = document{encoding: "base64encode", text: decoded}
	}
	// A secret that is only known in its encoded form must stay encoded.
	if d.encoding != "" && len(w.plan.Secrets.Find(text)) > len(w.plan.Secrets.Find(d.text)) {
		return document{text: text}
	}
	d.json = parseJSON(d.text)
	// Taken apart, a secret that spans several values would no longer be found.
	if masked := w.plan.Secrets.Text(d.text); d.json != nil && masked != d.text && size(parseJSON(masked)) != size(d.json) {
		d.json = nil
	}
	return d
}

func parseJSON(text string) *plan.Value {
	return (&plan.Value{Kind: plan.String, Text: text}).EmbeddedJSON()
}

func size(v *plan.Value) int {
	n := 0
	v.Any(func(*plan.Value) bool {
		n++
		return false
	})
	return n
}

// text writes two strings that differ.
func (w *writer) text(name label, old, planned string) {
	a, b := w.read(old), w.read(planned)
	switch {
	case a.encoding != b.encoding, a.text == "" && b.isDocument(), b.text == "" && a.isDocument():
		w.wholeText(removed(), name, old)
		w.wholeText(added(), name, planned)
	case a.text == b.text:
		w.head(changedSign, name, span("(same content, encoded differently)", report.Remark))
	case a.json != nil && b.json != nil:
		w.jsonText(name, a, b)
	case a.encoding != "" || strings.Contains(a.text, "\n") || strings.Contains(b.text, "\n"):
		w.heredoc(changedSign, name, b, func() { w.changedLines(a.text, b.text) })
	default:
		w.oneLine(name, old, planned)
	}
}

func (w *writer) jsonText(name label, old, planned document) {
	first := len(w.lines)
	isSame := false
	w.inJSON(name, planned, func() {
		if isSame = w.judge(old.json, planned.json) == same; isSame && !w.unfolded {
			w.head(changedSign, label{}, punctuation("…"))
		} else {
			w.pair(label{}, old.json, planned.json)
		}
	})
	if isSame {
		w.lines[first].Sign = changedSign
		w.remarkOn(first, "same JSON; only spacing, escapes or key order differ")
	}
}

// inJSON wraps what inside writes in the calls that encode it.
func (w *writer) inJSON(name label, d document, inside func()) {
	opening, closing := d.wrap(true)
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

func (w *writer) heredoc(sign string, name label, d document, inside func()) {
	opening, closing := d.wrap(false)
	w.nested(sign, name, opening+"<<-EOT", "EOT"+closing, inside)
}

func (w *writer) wholeText(of side, name label, text string) {
	switch d := w.read(text); {
	case !d.isDocument():
		w.head(of.sign, name, quoted(w.pieces(text), of.role)...)
	case d.json != nil:
		w.inJSON(name, d, func() { w.whole(of, label{}, d.json) })
	case !strings.Contains(d.text, "\n"):
		opening, closing := d.wrap(false)
		w.head(of.sign, name, slices.Concat(
			[]report.Span{punctuation(opening)}, quoted(w.pieces(d.text), of.role), []report.Span{punctuation(closing)})...)
	default:
		w.heredoc(of.sign, name, d, func() { w.wholeLines(of, d.text) })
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
