package main

import (
	"context"
	_ "embed"

	"github.com/spf13/cobra"

	"planreview/analysis"
)

//go:embed demo-plan.json
var demoPlan []byte

func newDemoCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Review a built-in plan",
		Long: `Review a real plan that is built in. It needs no Terraform, and keeps your
decisions in memory unless you name a file with --review.`,
		Example: "  planreview demo",
		Args:    cobra.NoArgs,

		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return a.show(cmd.Context(), func(context.Context, func(string)) (request, error) {
				demo := analysis.Input{Name: "demo", Data: demoPlan, Source: string(a.source)}
				return request{inputs: []analysis.Input{demo}, reviewPath: string(a.reviewFile)}, nil
			}, nil)
		},
	}
	a.addScreenFlags(cmd)
	return cmd
}
