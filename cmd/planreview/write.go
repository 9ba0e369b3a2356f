package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"planreview/analysis/export"
)

const exportingStage = "Writing the export"

// writeOut writes an export to standard output.
func (a *app) writeOut(write func(to io.Writer) error) error {
	line := startProgress(a.process)
	defer line.stop()
	line.set(exportingStage)
	if info, err := a.stdout.Stat(); err == nil && info.Mode().IsRegular() {
		return write(a.stdout)
	}
	// A terminal or a pager shows what arrives, and the line must not be drawn over that.
	return write(line.until(a.stdout))
}

func (a *app) writeFile(ctx context.Context, path string, l *loaded, write func(to io.Writer) error) error {
	if what := l.roleOf(path); what != "" {
		return fmt.Errorf("-o %s would overwrite %s: choose another file", path, what)
	}
	// The program must outlive an interruption, to remove what it has written so far.
	ending := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(ctx, append(ending, syscall.SIGTERM, syscall.SIGQUIT)...)
	defer stop()
	if err := a.while(exportingStage, func() error { return export.ToFile(ctx, path, write) }); err != nil {
		return fmt.Errorf("the export was not written: %w", err)
	}
	return nil
}
