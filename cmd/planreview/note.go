package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

func newNoteCommand(a *app) *cobra.Command {
	var flags decision
	cmd := &cobra.Command{
		Use:     "note --select S -m TEXT [PLAN...]",
		Short:   "Add a note, which answers findings",
		Long:    "Add a note to a group or to changes. It answers the findings that they have now.",
		Example: `  planreview note --select aws_db_instance.main -m "Snapshot taken at 09:40." plan.json`,

		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if strings.TrimSpace(flags.message) == "" {
				return errors.New(`note needs its text: add -m "TEXT"`)
			}
			r, selection, err := flags.open(a, cmd, args)
			if err != nil {
				return err
			}
			return a.confirm(r, "Noted", r.Note(selection, flags.message))
		},
	}
	flags.addFlags(cmd, "the note's `TEXT`")
	return cmd
}
