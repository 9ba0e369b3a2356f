package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"planreview/analysis/export"
	"planreview/analysis/review"
)

func newWhyCommand(a *app) *cobra.Command {
	var selectors []string
	cmd := &cobra.Command{
		Use:   "why --select ADDRESS [PLAN...]",
		Short: "Show the chain from a cause to a change",
		Long:  "Show the chain from each cause to a change, with the evidence for every step.",
		Example: `  planreview why --select 'aws_instance.web[0]' plan.json
  planreview why --select app:aws_instance.web --source . plans`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(selectors) == 0 {
				return errors.New("why needs --select with the address of a change\nTo list them: planreview export --format text PLAN")
			}
			l, err := a.open(cmd, args)
			if err != nil {
				return err
			}
			selection, err := review.Select(l.report, selectors)
			if err != nil {
				return err
			}
			return a.explain(selection)
		},
	}
	cmd.Flags().StringArrayVar(&selectors, "select", nil, "explain the change at `ADDRESS`, or each of a module or group (repeats)")
	completeWith(cmd, "select", nil)
	return cmd
}

func (a *app) explain(selection review.Selection) error {
	changes := slices.Clone(selection.Changes)
	for _, group := range selection.Groups {
		changes = append(changes, group.Changes...)
		if len(group.Changes) == 0 {
			changes = append(changes, group.Also...)
		}
	}
	for i, change := range changes {
		if i > 0 {
			fmt.Fprintln(a.stdout)
		}
		if err := export.Why(a.stdout, change); err != nil {
			return err
		}
	}
	return nil
}
