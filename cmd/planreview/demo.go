package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"planreview/analysis"
)

// demoFiles is a real plan, its code, and the files of the old code that differ from that.
//
//go:embed demo
var demoFiles embed.FS

func newDemoCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Review a built-in pull request",
		Long: `Review a real plan that is built in, with the edits of the code that led to it.
It needs no Terraform, and keeps your decisions in memory unless you name a file
with --review.`,
		Example: "  planreview demo",
		Args:    cobra.NoArgs,

		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			plan, _ := demoFiles.ReadFile("demo/plan.json") // It is embedded.
			demo := analysis.Input{Name: "demo", Data: plan, Source: string(a.source)}
			if a.source == "" {
				folder, err := os.MkdirTemp("", "planreview-demo-")
				if err == nil {
					defer func() { _ = os.RemoveAll(folder) }()
					err = unpackDemoCode(folder)
				}
				if err == nil {
					demo.Folder, demo.Base = filepath.Join(folder, "code"), filepath.Join(folder, "old-code")
					demo.Source = demo.Folder
				} else {
					a.say(fmt.Sprintf("warning: the demo has no code to show without a temporary folder: %v", err))
				}
			}
			return a.show(cmd.Context(), func(context.Context, func(string)) (request, error) {
				return request{inputs: []analysis.Input{demo}, reviewPath: string(a.reviewFile)}, nil
			}, nil)
		},
	}
	a.addScreenFlags(cmd)
	return cmd
}

// unpackDemoCode writes both versions of the code, so that an editor can open them too.
func unpackDemoCode(folder string) error {
	all, err := fs.Sub(demoFiles, "demo")
	if err != nil {
		return err
	}
	code, err := fs.Sub(all, "code")
	if err != nil {
		return err
	}
	old := filepath.Join(folder, "old-code")
	err = errors.Join(os.CopyFS(filepath.Join(folder, "code"), code), os.CopyFS(old, code))
	edited, _ := fs.Glob(all, "old-code/*")
	for _, name := range edited {
		text, _ := fs.ReadFile(all, name)
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), text, 0o600))
	}
	return err
}
