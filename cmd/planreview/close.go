package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

func newCloseCommand(a *app) *cobra.Command {
	var override, acceptCarried bool
	var reason string
	cmd := &cobra.Command{
		Use:   "close [--accept-carried | --override -m REASON] [PLAN...]",
		Short: "End the round, once its plan is applied",
		Long: `Record that this plan, which passes check, was applied. No decision or note of
before counts any more, so the same change needs a new review next time.
With --override and a reason, end a round that was given up; that needs no plan.`,
		Example: `  planreview check tfplan && terraform apply tfplan && planreview close tfplan
  planreview close --override -m "That branch was dropped."`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch hasReason := strings.TrimSpace(reason) != ""; {
			case override && !hasReason:
				return errors.New(`--override needs a reason: add -m "REASON"`)
			case hasReason && !override:
				return errors.New("-m gives the reason for --override: add that flag, or drop -m")
			case override:
				return a.giveUpRound(cmd, args, reason)
			}
			a.givesVerdict = true
			l, err := a.open(cmd, args)
			if err != nil {
				return err
			}
			if blockers := l.review.Check(review.CheckOptions{AcceptCarried: acceptCarried}); len(blockers) > 0 {
				a.printBlockers(l, blockers)
				a.printLine("")
				a.printLine("The round stays open. To end one that was given up: planreview close --override -m REASON")
				return errGateShut
			}
			return a.confirmClosed(l.review, l.review.Close(acceptCarried))
		},
	}
	cmd.Flags().BoolVar(&acceptCarried, "accept-carried", false, "accept approvals of the same changes in an earlier plan")
	cmd.Flags().BoolVar(&override, "override", false, "end a round whose plan was not applied; needs -m")
	cmd.Flags().StringVarP(&reason, "message", "m", "", "the `REASON` for --override")
	completeWith(cmd, "message", nil)
	return cmd
}

// giveUpRound reads a plan only if one is named, to mask its secrets in the reason.
func (a *app) giveUpRound(cmd *cobra.Command, args []string, reason string) error {
	if len(args) > 0 {
		l, err := a.open(cmd, args)
		if err != nil {
			return err
		}
		return a.confirmClosed(l.review, l.review.GiveUp(reason))
	}
	r, err := review.Open(&report.Report{}, review.Options{Path: a.reviewPath(), Author: a.author(cmd.Context())})
	if err != nil {
		return err
	}
	return a.confirmClosed(r, r.GiveUp(reason))
}

func (a *app) confirmClosed(r *review.Review, err error) error {
	if err == nil {
		a.printLine("Closed the round, as %s, in %s. Nothing before counts any more.", r.Author(), r.Path())
	}
	return err
}
