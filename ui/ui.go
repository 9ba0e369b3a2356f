// Package ui owns the review screen: it shows a report, takes the reviewer's
// keys and hands each decision to the review.
package ui

import (
	"context"
	"errors"
	"os"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// Options says what to review, and where.
type Options struct {
	// Load reads and analyses the plans. It runs in the background, and the
	// terminal shows the stage that it last named, such as "Waiting for
	// Terraform". If the reviewer gives up, its context ends and Run returns
	// without waiting for it.
	Load func(ctx context.Context, progress func(stage string)) (*report.Report, *review.Review, error)
	// Output is the terminal. Keys come from the terminal too, even where
	// standard input is a pipe.
	Output *os.File
	// Mouse lets the mouse select rows and scroll, at the cost of the
	// terminal's own text selection.
	Mouse bool
	// Command spells the shell command that runs a subcommand, such as "check",
	// on the same plans and review. The empty subcommand reopens the screen.
	// Where Command is nil, no next command is suggested.
	Command func(subcommand string) string
}

// Run shows the review until the reviewer quits, and then prints where it
// stands and what to run next. It handles signals itself, and always restores
// the terminal. An error from Load is returned as it is.
func Run(ctx context.Context, options Options) error {
	if _, _, err := options.Load(ctx, func(string) {}); err != nil {
		return err
	}
	return errors.New("the screen is not built yet")
}
