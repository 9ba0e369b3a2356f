package report_test

import (
	"testing"

	"planreview/analysis/report"
)

func TestPrintableSpellsOutWhatCouldDriveATerminal(t *testing.T) {
	for text, want := range map[string]string{
		"plain, größer, 日本語":  "plain, größer, 日本語",
		"\x1b[2Jcleared":      `\x1b[2Jcleared`,
		"two\nlines\tand\r":   `two\nlines\tand\r`,
		"invoice\u202efdp.sh": `invoice\u202efdp.sh`,
		"\u009b31m":           `\u009b31m`,
		"cut \xff":            "cut \ufffd",
	} {
		if got := report.Printable(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
