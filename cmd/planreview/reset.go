package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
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
			if override {
				return a.confirm(r, "Overrode the decisions on "+countChanges(selection), r.Override(selection, flags.message))
			}
			err = a.confirm(r, "Reset "+countChanges(selection), r.Reset(selection, flags.message))
			a.warnOfRejections(r, selection)
			return err
		},
	}
	flags.addFlags(cmd, "add a note of `TEXT`, or give the reason for --override")
	cmd.Flags().BoolVar(&override, "override", false, "also lift other people's rejections; needs -m")
	return cmd
}
