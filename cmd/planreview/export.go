package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"planreview/analysis/export"
	"planreview/analysis/report"
)

const bundleFormat = "bundle"

func newExportCommand(a *app) *cobra.Command {
	var format string
	var output nonEmpty
	var options export.Options
	names := append(export.Formats(), bundleFormat)
	formats := strings.Join(names, "|")
	cmd := &cobra.Command{
		Use:   "export [--format FORMAT] [--diffs] [--sign-off] [-o FILE] [PLAN...]",
		Short: "Write the review as a note or for other tools, or the plan as a bundle",
		Long: `Write the review: a Markdown note for a pull request, JSON for programs, or text.
SARIF puts each finding on its source line, for code scanning. Targets are the
-target flags for what is approved. A bundle is the masked plan, which a
reviewer opens without Terraform or credentials. A sign-off is a short comment
with that reviewer's decisions.`,
		Example: `  planreview export --format markdown --diffs -o review.md plan.json
  planreview export --format json plan.json | jq '.findings[].message'
  planreview export --format sarif -o findings.sarif tfplan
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
			a.givesVerdict, a.writesBundle = !options.SignOff, format == bundleFormat
			l, err := a.open(cmd, args)
			if err != nil {
				return err
			}
			options.Folders = a.foldersInRepository(l.report)
			defer a.afterExport(format, l, options)
			write := func(to io.Writer) error { return export.Write(to, format, l.report, l.review, options) }
			if format == bundleFormat {
				write = func(to io.Writer) error { return export.Bundle(to, l.report) }
			}
			if toStdout {
				return a.writeOut(write)
			}
			return a.writeFile(cmd.Context(), string(output), l, write)
		},
	}
	cmd.Flags().StringVar(&format, "format", "markdown", "the `FORMAT`: "+strings.Join(names, ", "))
	cmd.Flags().BoolVar(&options.Diffs, "diffs", false, "add every diff to the text and Markdown formats")
	cmd.Flags().VarP(&output, "output", "o", "write to `FILE` instead of standard output")
	cmd.Flags().BoolVar(&options.SignOff, "sign-off", false, "write your decisions as a comment, for check --comments")
	addGateFlags(cmd, &options.Check)
	completeWith(cmd, "format", names)
	return cmd
}

// afterExport says on standard error what the format has no place for.
func (a *app) afterExport(format string, l *loaded, options export.Options) {
	for _, warning := range export.Warnings(format, l.report, l.review, options) {
		a.say("warning: " + warning)
	}
	if format == "markdown" || format == "json" || format == bundleFormat {
		a.suggestSource(l.report)
	}
}

// foldersInRepository finds each unit's root module, as a path from the top of its repository.
func (a *app) foldersInRepository(r *report.Report) map[string]string {
	folders := map[string]string{}
	for _, unit := range r.Units {
		folder := unit.Source
		if folder != "" && !isFolder(folder) {
			folder = a.initializedFolder(folder)
		}
		if path, err := filepath.Rel(absolute(cmp.Or(repositoryOf(cmp.Or(folder, ".")), ".")), absolute(folder)); err == nil && filepath.IsLocal(path) {
			folders[unit.Name] = filepath.ToSlash(path)
		}
	}
	return folders
}
