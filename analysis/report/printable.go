package report

import (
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
