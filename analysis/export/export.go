// Package export owns writing a report and its review for others to read: as
// plain text, as a Markdown note for a pull request, and as JSON. The same
// report and review always give the same bytes.
package export

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// Options adjusts an export. The zero value is ready to use.
type Options struct {
	// Diffs adds every diff to the text and Markdown formats.
	Diffs bool
	// Check relaxes the gate whose verdict the export gives.
	Check review.CheckOptions
	// SignOff adds the reviewer's own records to the Markdown, for the gate to read
	// from the pull request.
	SignOff bool
}

// format is one way to write a document. It may ignore the errors of out,
// which keeps the first one until it is flushed.
type format struct {
	name  string
	write func(out *bufio.Writer, d document) error
}

func formats() []format {
	return []format{
		{"markdown", writeMarkdown},
		{"json", writeJSON},
		{"text", writeText},
	}
}

// Formats lists the names that [Write] takes.
func Formats() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.name)
	}
	return names
}

const bufferSize = 64 << 10

// Write writes r in the named format, with what rv, its review, has decided.
func Write(w io.Writer, format string, r *report.Report, rv *review.Review, options Options) error {
	at := slices.Index(Formats(), format)
	if at < 0 {
		return fmt.Errorf("no format is called %q; the formats are %s", format, strings.Join(Formats(), ", "))
	}
	out := bufio.NewWriterSize(w, bufferSize)
	if err := formats()[at].write(out, newDocument(r, rv, options)); err != nil {
		return err
	}
	return out.Flush()
}
