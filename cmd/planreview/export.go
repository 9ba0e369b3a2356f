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

const bundleFormat = "bundle"

func newExportCommand(a *app) *cobra.Command {
	var format string
	var output nonEmpty
	var options export.Options
	names := append(export.Formats(), bundleFormat)
	formats := strings.Join(names, "|")
	cmd := &cobra.Command{
		Use:   "export --format " + formats + " [--diffs] [--sign-off] [-o FILE] [PLAN...]",
		Short: "Write the review as Markdown, JSON or text, or the plan as a bundle",
		Long: `Write the review: a Markdown note for a pull request, JSON for programs, or text.
A bundle is the masked plan, which a reviewer opens without Terraform or
credentials. A sign-off is the note with that reviewer's decisions in it.`,
		Example: `  planreview export --format markdown --diffs -o review.md plan.json
  planreview export --format json plan.json | jq '.findings[].message'
  planreview export --format bundle -o review.bundle tfplan
  planreview export --sign-off review.bundle | gh pr comment --body-file -`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			toStdout := output == "" || output == "-"
			switch {
			case !slices.Contains(names, format):
				return fmt.Errorf("no format is called %q: use --format %s", format, formats)
			case options.SignOff && format != "markdown":
				return errors.New("a sign-off is Markdown: drop --format")
			case format == bundleFormat && toStdout && isTerminal(a.stdout):
				return errors.New("a bundle is not text: name its file with -o review.bundle")
			}
			a.givesVerdict = !options.SignOff
			l, err := a.open(cmd, args)
			if err != nil {
				return err
			}
			// The text says so itself.
			if format != "text" {
				defer a.suggestSource(l.report)
			}
			write := func(to *os.File) error { return export.Write(to, format, l.report, l.review, options) }
			if format == bundleFormat {
				write = func(to *os.File) error { return export.Bundle(to, l.report) }
			}
			if toStdout {
				return write(a.stdout)
			}
			return writeFile(string(output), l, write)
		},
	}
	cmd.Flags().StringVar(&format, "format", "markdown", "the `FORMAT`: "+strings.Join(names, ", "))
	cmd.Flags().BoolVar(&options.Diffs, "diffs", false, "add every diff to the text and Markdown formats")
	cmd.Flags().VarP(&output, "output", "o", "write to `FILE` instead of standard output")
	cmd.Flags().BoolVar(&options.SignOff, "sign-off", false, "add your decisions to the Markdown, for check --comments")
	addGateFlags(cmd, &options.Check)
	completeWith(cmd, "format", names)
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
