package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"planreview/analysis/review"
)

func newResetCommand(a *app) *cobra.Command {
	var flags decision
	var override bool
	cmd := &cobra.Command{
		Use:   "reset --select S [--override] [-m TEXT] [PLAN...]",
		Short: "Withdraw your decisions",
		Long: `Withdraw your own decisions. With --override and a reason, also lift other
people's rejections; every export then shows who did so, and why.`,
		Example: `  planreview reset --select module.network plan.json
  planreview reset --select aws_db_instance.main --override -m "Snapshot taken." plan.json`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if override && strings.TrimSpace(flags.message) == "" {
				return errors.New(`--override needs a reason: add -m "REASON"`)
			}
			r, selection, err := flags.open(a, cmd, args)
			if err != nil {
				return err
			}
			done, reset := "Withdrew your decisions", r.Reset
			if override {
				done, reset = "Lifted every rejection and withdrew your decisions", r.Override
			}
			switch err := reset(selection, flags.message); {
			case errors.Is(err, review.ErrNothingToDo) && standingRejections(r, selection) == 0:
				a.printLine("There is nothing to reset.")
				return nil
			case err != nil:
				return err
			}
			a.warnOfRejections(r, selection)
			return a.confirm(r, done, nil)
		},
	}
	flags.addFlags(cmd, "add a note of `TEXT`, or give the reason for --override")
	cmd.Flags().BoolVar(&override, "override", false, "also lift other people's rejections; needs -m")
	return cmd
}
