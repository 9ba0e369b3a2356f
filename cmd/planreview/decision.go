package main

import (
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
		"work on `S`: a group id, a module or a resource address,\nwith UNIT: before it if need be (repeats)")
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
	l, err := a.open(cmd, args)
	if err != nil {
		return nil, review.Selection{}, err
	}
	selection, err := review.Select(l.report, d.selectors)
	return l.review, selection, err
}

// confirm says what an action did, unless it failed, and where the review stands.
func (a *app) confirm(r *review.Review, done string, err error) error {
	if err != nil {
		return err
	}
	progress := r.Progress()
	a.printLine("%s, as %s, in %s.", done, r.Author(), r.Path())
	a.printLine("%d of %s approved, %d rejected.", progress.Approved, report.Plural(progress.Changes, "change"), progress.Rejected)
	if waiting := progress.Changes - progress.ChangesReviewed - progress.Awaiting; waiting > 0 {
		a.printLine("Someone else must approve %s too; check says who.", report.Plural(waiting, "change"))
	}
	return nil
}

// printLine writes one line of text, whatever its parts hold, to standard output.
func (p process) printLine(format string, parts ...any) {
	fmt.Fprintln(p.stdout, report.PrintableLine(fmt.Sprintf(format, parts...)))
}

func countChanges(selection review.Selection) string {
	return report.Plural(len(selection.Stamped()), "change")
}

// standingRejections counts the selected changes that are rejected.
func standingRejections(r *review.Review, selection review.Selection) int {
	rejected := 0
	for _, change := range selection.Stamped() {
		if r.Status(change) == review.Rejected {
			rejected++
		}
	}
	return rejected
}

func (a *app) warnOfRejections(r *review.Review, selection review.Selection) {
	if rejected := standingRejections(r, selection); rejected > 0 {
		a.say("warning: someone else's rejection still stands on " + report.Plural(rejected, "change") +
			"; only its author, or reset --override, lifts it")
	}
}
