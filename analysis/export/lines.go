package export

import (
	"bufio"
	"strings"

	"planreview/analysis/report"
)

// lines writes indented plain text. It is the only way out of the text
// formats, so nothing from a plan or a note can drive a terminal. Its writer
// keeps the first error until it is flushed.
type lines struct{ out *bufio.Writer }

// line writes its parts on one line, unless they are all empty.
func (l lines) line(depth int, parts ...string) {
	text := strings.Join(parts, "")
	if text == "" {
		return
	}
	for range depth {
		_, _ = l.out.WriteString("  ")
	}
	_, _ = l.out.WriteString(report.PrintableLine(text))
	l.blank()
}

func (l lines) blank() { _ = l.out.WriteByte('\n') }

// field writes a label and a text of any number of lines, aligned under each
// other, unless the text is empty.
func (l lines) field(depth int, label, text string) {
	if text == "" {
		return
	}
	for _, line := range splitLines(text) {
		if line == "" {
			l.blank()
		} else {
			l.line(depth, label, line)
		}
		label = strings.Repeat(" ", len([]rune(label)))
	}
}

func (l lines) snippet(depth int, snippet *report.Snippet) {
	if snippet != nil {
		l.field(depth, position(snippet)+": ", excerpt(snippet))
	}
}

// splitLines cuts a text at its line breaks, and turns tabs into spaces.
func splitLines(text string) []string {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\t", "  ")
	return strings.Split(strings.Trim(text, "\n"), "\n")
}
