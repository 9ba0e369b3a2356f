package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"planreview/analysis"
	"planreview/analysis/export"
	"planreview/analysis/report"
)

func newDiagnoseCommand(a *app) *cobra.Command {
	var logPath nonEmpty
	cmd := &cobra.Command{
		Use:   "diagnose --log APPLY_LOG [PLAN...]",
		Short: "Explain the errors of a failed apply",
		Long: `Tie each error of a failed apply to its change, and explain its cause and remedy.

The log is the output of Terraform, OpenTofu or Terragrunt, with standard error.
PLAN is the plan that was applied. Without one, the errors are still explained.`,
		Example: `  terraform apply tfplan 2>&1 | tee apply.log
  planreview diagnose --log apply.log plan.json`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if logPath == "" {
				return errors.New("diagnose needs --log with the output of the apply\nTo save it: terraform apply tfplan 2>&1 | tee apply.log")
			}
			a.plans = args
			diagnosis, err := a.diagnose(cmd.Context(), string(logPath))
			if err != nil {
				return err
			}
			for _, warning := range diagnosis.Report.Warnings {
				a.say("warning: " + warning)
			}
			return export.Diagnosis(a.stdout, diagnosis)
		},
	}
	cmd.Flags().Var(&logPath, "log", "read the apply's output from `APPLY_LOG`, or - for standard input")
	return cmd
}

func (a *app) diagnose(ctx context.Context, logPath string) (*report.Diagnosis, error) {
	log, err := a.readLog(logPath)
	if err != nil {
		return nil, err
	}
	// A plan may be piped in without being named.
	mayBePiped := len(a.plans) == 0
	if mayBePiped {
		if logPath == stdinArgument || isTerminal(a.stdin) {
			return analysis.Diagnose(log, nil, analysis.Options{})
		}
		a.plans = []string{stdinArgument}
	}
	line := startProgress(a.process)
	defer line.stop()
	wanted, err := a.gather(ctx, line.set)
	if err != nil {
		return nil, err
	}
	if mayBePiped && len(wanted.inputs) == 1 && len(wanted.inputs[0].Data) == 0 {
		wanted.inputs = nil
	}
	return analysis.Diagnose(log, wanted.inputs, a.options(wanted.inputs, line.set))
}

func (a *app) readLog(path string) ([]byte, error) {
	switch {
	case path != stdinArgument:
		return readFile(path)
	case a.readsStdin():
		return nil, errors.New("the log and the plan cannot both come from standard input: name the plan's file")
	}
	return readAll(stdinName, a.stdin)
}
