package diffview

import (
	"slices"
	"strings"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// contextLines is how many unchanged lines stay on each side of an edit.
const contextLines = 2

// script is a string cut into lines, each both real and in pieces. Secrets are
// found before it is cut, since one may span lines.
type script struct {
	lines    []plan.Text
	pieces   [][]piece
	language string
}

func (w *writer) script(text plan.Text, lines []plan.Text) script {
	s := script{lines: lines, language: languageOf(string(text))}
	// The empty line after the last line break gets no pieces.
	s.pieces = make([][]piece, len(lines))
	line := 0
	for _, p := range w.pieces(text) {
		for part := range strings.SplitSeq(p.text, "\n") {
			if part != "" {
				s.pieces[line] = append(s.pieces[line], piece{text: part, isSecret: p.isSecret})
			}
			line++
		}
		line--
	}
	return s
}

func (w *writer) code(sign, language string, pieces []piece) {
	spans := make([]report.Span, len(pieces))
	for i, p := range pieces {
		spans[i] = p.span(codeRole(p), func(text string) string {
			if p.isChanged {
				return text // A tab that changed is spelled out.
			}
			return strings.ReplaceAll(strings.TrimSuffix(text, "\r"), "\t", "    ")
		})
	}
	w.line(sign, spans...)
	w.lines[len(w.lines)-1].Language = language
}

func (w *writer) wholeLines(of side, text plan.Text) {
	s := w.script(text, delta.Lines(text))
	for _, pieces := range s.pieces {
		w.code(of.sign, s.language, pieces)
	}
}

func (w *writer) changedLines(opened *delta.Documents) {
	oldLines, newLines, pairs := opened.Lines()
	old, planned := w.script(opened.Old.Text, oldLines), w.script(opened.New.Text, newLines)
	old.language = planned.language
	for at := 0; at < len(pairs); {
		end := at + delta.Run(pairs[at:])
		if pairs[at].IsKept() {
			w.keptLines(planned, pairs[at:end], at > 0, nextLine(pairs[end:], old, planned))
		} else {
			w.hunk(old, planned, pairs[at:end])
		}
		at = end
	}
	if had, has := opened.Old.Text.HasSuffix("\n"), opened.New.Text.HasSuffix("\n"); had && !has {
		w.line(removed().sign, span("# the line break at the end", report.Remark))
	} else if has && !had {
		w.line(added().sign, span("# a line break at the end", report.Remark))
	}
}

// nextLine returns the line that pairs start with, or nil if there are none.
func nextLine(pairs []delta.Pair, old, planned script) *plan.Text {
	switch {
	case len(pairs) == 0:
		return nil
	case pairs[0].From != delta.None:
		return &old.lines[pairs[0].From]
	}
	return &planned.lines[pairs[0].To]
}

// keptLines writes the context after one edit and before the next.
func (w *writer) keptLines(s script, pairs []delta.Pair, followsEdit bool, nextEdit *plan.Text) {
	isShown := make([]bool, len(pairs))
	for i := range pairs {
		isShown[i] = w.unfolded || followsEdit && i < contextLines || nextEdit != nil && i >= len(pairs)-contextLines
	}
	if nextEdit != nil && s.language == "yaml" {
		showParents(s, pairs, indentOf(*nextEdit), isShown)
	}
	for at := 0; at < len(pairs); {
		hidden := slices.Index(isShown[at:], true)
		if hidden < 0 {
			hidden = len(pairs) - at
		}
		if hidden > 1 {
			w.fold(hidden, report.Plural(hidden, "unchanged line"))
			at += hidden
			continue
		}
		pieces, cut := w.shorten(s.pieces[pairs[at].To])
		w.code(" ", s.language, pieces)
		w.foldCharacters(cut)
		at++
	}
}

// showParents keeps the YAML keys that an edit stands under.
func showParents(s script, pairs []delta.Pair, indent int, isShown []bool) {
	for i := len(pairs) - 1; i >= 0 && indent > 0; i-- {
		line := s.lines[pairs[i].To]
		if text := line.Trimmed(); text != "" && text[0] != '#' && indentOf(line) < indent {
			isShown[i], indent = true, indentOf(line)
		}
	}
}

func indentOf(line plan.Text) int {
	indent := 0
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '-') {
		indent++
	}
	return indent
}

// hunk writes removed lines, then added ones. Each is compared word by word
// with the one in its turn on the other side.
func (w *writer) hunk(old, planned script, pairs []delta.Pair) {
	var gone, come [][]piece
	for _, p := range pairs {
		if p.From != delta.None {
			gone = append(gone, old.pieces[p.From])
		} else {
			come = append(come, planned.pieces[p.To])
		}
	}
	paired, onlySecrets := min(len(gone), len(come)), len(gone) == len(come)
	onlySpace := make([]bool, len(come))
	for i := range paired {
		markChangedSecrets(gone[i], come[i])
		onlySecrets = onlySecrets && slices.EqualFunc(gone[i], come[i], looksAlike)
		if a, b := markChangedWords(gone[i], come[i]); sharesWords(a) || isBlank(a) && isBlank(b) {
			gone[i], come[i], onlySpace[i] = a, b, isBlank(a) && isBlank(b)
		}
	}
	sign := changedSign
	if !onlySecrets {
		sign = added().sign
		w.editedLines(removed().sign, old.language, gone, nil)
	}
	w.editedLines(sign, planned.language, come, onlySpace)
}

func (w *writer) editedLines(sign, language string, lines [][]piece, onlySpace []bool) {
	for i, pieces := range lines {
		cut := 0
		if slices.ContainsFunc(pieces, func(p piece) bool { return p.isChanged }) {
			pieces, cut = w.shorten(pieces)
		}
		w.code(sign, language, pieces)
		if onlySpace != nil && onlySpace[i] {
			w.remarkOn(len(w.lines)-1, "only white space differs")
		}
		w.foldCharacters(cut)
	}
}

// sharesWords reports whether marking words says more than marking the line.
func sharesWords(pieces []piece) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool { return !p.isChanged && strings.TrimSpace(p.text) != "" })
}

// isBlank reports whether nothing but white space changed.
func isBlank(pieces []piece) bool {
	return !slices.ContainsFunc(pieces, func(p piece) bool { return p.isChanged && strings.TrimSpace(p.text) != "" })
}
