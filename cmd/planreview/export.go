package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"planreview/analysis/export"
)

func newExportCommand(a *app) *cobra.Command {
	var format string
	var output nonEmpty
	var options export.Options
	formats := strings.Join(export.Formats(), "|")
	cmd := &cobra.Command{
		Use:   "export --format " + formats + " [--diffs] [-o FILE] [PLAN...]",
		Short: "Write the review as Markdown, JSON or text",
		Long:  "Write the review: a Markdown note for a pull request, JSON for programs, or text.",
		Example: `  planreview export --format markdown --diffs -o review.md plan.json
  planreview export --format json plan.json | jq '.findings[].message'`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains(export.Formats(), format) {
				return fmt.Errorf("no format is called %q: use --format %s", format, formats)
			}
			l, err := a.open(cmd, args)
			if err != nil {
				return err
			}
			// The text says so itself.
			if format != "text" {
				defer a.suggestSource(l.report)
			}
			write := func(to *os.File) error { return export.Write(to, format, l.report, l.review, options) }
			if output == "" || output == "-" {
				return write(a.stdout)
			}
			return writeFile(string(output), l, write)
		},
	}
	cmd.Flags().StringVar(&format, "format", "markdown", "the `FORMAT`: "+strings.Join(export.Formats(), ", "))
	cmd.Flags().BoolVar(&options.Diffs, "diffs", false, "add every diff to the text and Markdown formats")
	cmd.Flags().VarP(&output, "output", "o", "write to `FILE` instead of standard output")
	addGateFlags(cmd, &options.Check)
	completeWith(cmd, "format", export.Formats())
	return cmd
}

func writeFile(path string, l *loaded, write func(to *os.File) error) error {
	if what := l.roleOf(path); what != "" {
		return fmt.Errorf("-o %s would overwrite %s: choose another file", path, what)
	}
	file, err := os.Create(path)
	if err == nil {
		err = errors.Join(write(file), file.Close())
	}
	if err != nil {
		return fmt.Errorf("the export was not written: %w", err)
	}
	return nil
}
