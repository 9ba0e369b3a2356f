package main

import (
	"errors"

	"github.com/spf13/cobra"

	"planreview/analysis/review"
)

type approval struct {
	decision
	all, carried bool
}

func newApproveCommand(a *app) *cobra.Command {
	var flags approval
	cmd := &cobra.Command{
		Use:   "approve (--select S | --all | --carried) [-m TEXT] [PLAN...]",
		Short: "Approve changes",
		Long: `Approve changes exactly as the plan shows them. A change that differs in a later
plan is stale, and needs approving again. Someone else's rejection still stands.`,
		Example: `  planreview approve --select module.network plan.json
  planreview approve --select 3fa9c1 -m "Rolls the nodes, one at a time." plan.json
  planreview approve --carried plan.json`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, selection, err := flags.choose(a, cmd, args)
			if err != nil {
				return err
			}
			// A script that approves whatever there is must not fail where there is nothing.
			if len(flags.selectors) == 0 && len(selection.Stamped()) == 0 {
				a.printLine("There is nothing to approve.")
				return nil
			}
			if err := r.Approve(selection, flags.message); err != nil {
				return err
			}
			a.warnOfRejections(r, selection)
			return a.confirm(r, "Approved "+countChanges(selection), nil)
		},
	}
	flags.addFlags(cmd, "add a note of `TEXT`, which answers the changes' findings")
	cmd.Flags().BoolVar(&flags.all, "all", false, "approve every change")
	cmd.Flags().BoolVar(&flags.carried, "carried", false, "confirm the approvals that are carried over from an earlier plan")
	return cmd
}

func (f *approval) choose(a *app, cmd *cobra.Command, args []string) (*review.Review, review.Selection, error) {
	switch selects := len(f.selectors) > 0; {
	case selects && !f.all && !f.carried:
		return f.open(a, cmd, args)
	case selects || f.all == f.carried:
		return nil, review.Selection{}, errors.New("approve needs exactly one of --select, --all and --carried\nSee: planreview approve --help")
	}
	l, err := a.open(cmd, args)
	switch {
	case err != nil:
		return nil, review.Selection{}, err
	case f.carried:
		return l.review, l.review.Carried(), nil
	}
	return l.review, l.review.All(), nil
}
