package main

import "github.com/spf13/cobra"

func newRejectCommand(a *app) *cobra.Command {
	var flags decision
	cmd := &cobra.Command{
		Use:   "reject --select S [-m TEXT] [PLAN...]",
		Short: "Reject changes, which blocks the whole plan",
		Long: `Reject changes. A rejection blocks the whole plan, outweighs any approval, and
holds for as long as the address has a change, whatever the change becomes.`,
		Example: `  planreview reject --select aws_db_instance.main -m "Take a snapshot first." plan.json`,

		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, selection, err := flags.open(a, cmd, args)
			if err != nil {
				return err
			}
			return a.confirm(r, "Rejected "+countChanges(selection), r.Reject(selection, flags.message))
		},
	}
	flags.addFlags(cmd, "add a note of `TEXT`")
	return cmd
}
