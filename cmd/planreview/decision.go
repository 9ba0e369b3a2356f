package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// decision is what approve, reject, note and reset have in common.
type decision struct {
	selectors []string
	message   string
}

func (d *decision) addFlags(cmd *cobra.Command, messageUsage string) {
	cmd.Flags().StringArrayVar(&d.selectors, "select", nil,
		"work on `S`: a group id, a module or a resource address, with\nUNIT: before it if need be (repeats)")
	cmd.Flags().StringVarP(&d.message, "message", "m", "", messageUsage)
	completeWith(cmd, "select", nil)
	completeWith(cmd, "message", nil)
}

// open loads the plans and resolves --select in them.
func (d *decision) open(a *app, cmd *cobra.Command, args []string) (*review.Review, review.Selection, error) {
	if len(d.selectors) == 0 {
		return nil, review.Selection{}, fmt.Errorf("%s needs --select with a group id, a module or a resource address\n"+
			"To list them: planreview export --format text PLAN", cmd.Name())
	}
	l, err := a.open(cmd, args, toDecide)
	if err != nil {
		return nil, review.Selection{}, err
	}
	selection, err := review.Select(l.report, d.selectors)
	return l.review, selection, err
}

// confirm says what an action did, and where the review stands. An action that
// finds its work done already is no failure, so that a script can run twice.
func (a *app) confirm(r *review.Review, done string, err error) error {
	switch {
	case errors.Is(err, review.ErrNothingToDo):
		a.printLine("Nothing was recorded: %v.", err)
		return nil
	case err != nil:
		return err
	}
	progress := r.Progress()
	a.printLine("%s as %s, in %s.", done, r.Author(), r.Path())
	a.printLine("%d of %s approved, %d rejected.", progress.Approved, report.Plural(progress.Changes, "change"), progress.Rejected)
	return nil
}

// printLine writes one line of text, whatever its parts hold, to standard output.
func (p process) printLine(format string, parts ...any) {
	fmt.Fprintln(p.stdout, report.Printable(fmt.Sprintf(format, parts...)))
}

func countChanges(selection review.Selection) string {
	return report.Plural(len(selection.Stamped()), "change")
}
