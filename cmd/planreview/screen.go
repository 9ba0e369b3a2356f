package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"planreview/analysis/export"
	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui"
)

func (a *app) addScreenFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.mouse, "mouse", false, "select rows and scroll with the mouse, which then\nselects no text")
}

// show opens the review screen, or prints the text export where there is no
// terminal to open it on. next spells the commands that the screen suggests.
func (a *app) show(ctx context.Context, gather gatherer, next func(subcommand string) string) error {
	if !isTerminal(a.stdout) {
		l, err := a.loadAndWarn(ctx, gather)
		if err != nil {
			return err
		}
		if a.postSignOff != nil {
			for _, f := range l.review.FollowUps() {
				a.printLine("You rejected %s, which %s.", f.About, f.Text)
			}
		}
		return a.writeOut(func(to io.Writer) error { return export.Write(to, "text", l.report, l.review, export.Options{}) })
	}
	return ui.Run(ctx, a.screenOptions(gather, next))
}

func (a *app) screenOptions(gather gatherer, next func(subcommand string) string) ui.Options {
	watch := &replanWatch{plans: a.plans}
	options := ui.Options{
		Output: a.stdout, Mouse: a.mouse, Command: next, Post: a.postSignOff,
		Load: func(ctx context.Context, progress func(stage string)) (*report.Report, *review.Review, error) {
			// Taken first, so that a write during the reading is noticed too.
			stamps := watch.stamps()
			l, err := a.load(ctx, gather, progress)
			if err != nil {
				return nil, nil, err
			}
			watch.read.Store(&stamps)
			return l.report, l.review, nil
		},
	}
	if watch.stamps() != nil {
		options.HasChanged = watch.hasChanged
	}
	return options
}
