package report

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Printable spells out whatever could drive a terminal, break a line or
// reorder the text around it: ESC becomes \x1b, and a line break \n.
func Printable(text string) string {
	if !strings.ContainsFunc(text, isUnprintable) {
		return text
	}
	var safe strings.Builder
	for _, r := range text {
		if isUnprintable(r) && r != utf8.RuneError {
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

func isUnprintable(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// ciCommand matches what GitHub Actions or Azure Pipelines obey in a log: "::error::"
// at the start of a line, however indented, and "##[error]" or "##vso[" anywhere.
var ciCommand = regexp.MustCompile(`^\s*::[A-Za-z][\w-]*(\s.*)?::|##(vso)?\[`)

// PrintableLine is Printable for a whole line of output. It also spells out one
// character of anything that a CI system would take for a command.
func PrintableLine(line string) string {
	line = Printable(line)
	if !strings.Contains(line, "::") && !strings.Contains(line, "##") {
		return line
	}
	return ciCommand.ReplaceAllStringFunc(line, strings.NewReplacer("::", `\x3a:`, "##", `#\x23`).Replace)
}
