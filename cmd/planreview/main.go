// Command planreview reviews Terraform and OpenTofu plans. This package owns
// the command line: flags, finding and reading files, and exit codes.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"planreview/cmd/planreview/internal/unasked"
)

func main() {
	unasked.Restore()
	// A closed pipe becomes a write error, so that the exit code stays ours.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	os.Exit(run(context.Background(), os.Args[1:], process{os.Stdin, os.Stdout, os.Stderr, os.Getenv}))
}
