//go:build unix

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/creack/pty"
)

// bench runs commands in one folder. It keeps the first error, and does nothing
// after one.
type bench struct {
	binary, dir string
	runs        int
	err         error
}

// cost is what one run takes.
type cost struct {
	elapsed time.Duration
	// peak is the largest resident size, in bytes.
	peak int64
}

func (c cost) String() string { return fmt.Sprintf("%.2f s", c.elapsed.Seconds()) }

// per says how many times as long c takes.
func (c cost) per(base cost) float64 { return c.elapsed.Seconds() / base.elapsed.Seconds() }

// write streams a plan to disk. A child's peak memory counts its parent's, so
// this process must stay small.
func (b *bench) write(s shape, times int) (name string, size int64) {
	name = fmt.Sprintf("%s-%d.json", s.file, times)
	file, err := os.Create(filepath.Join(b.dir, name))
	if err == nil {
		out := bufio.NewWriter(file)
		s.write(out, times*s.count)
		err = out.Flush()
		size, _ = file.Seek(0, io.SeekCurrent)
		err = errors.Join(err, file.Close())
	}
	b.err = cmp.Or(b.err, err)
	return name, size
}

// probe measures one run.
type probe func() cost

// medians takes the probes in turn, so that a slow minute of the machine falls on all alike.
func (b *bench) medians(probes ...probe) []cost {
	runs := make([][]cost, len(probes))
	for range b.runs {
		for i, measure := range probes {
			var c cost
			if b.err == nil {
				c = measure()
			}
			runs[i] = append(runs[i], c)
		}
	}
	medians := make([]cost, len(probes))
	for i, all := range runs {
		slices.SortFunc(all, func(a, b cost) int { return cmp.Compare(a.elapsed, b.elapsed) })
		medians[i].elapsed = all[b.runs/2].elapsed
		slices.SortFunc(all, func(a, b cost) int { return cmp.Compare(a.peak, b.peak) })
		medians[i].peak = all[b.runs/2].peak
	}
	return medians
}

func (b *bench) jq(plan string) probe { return b.command("jq", "length", plan) }

func (b *bench) export(plan string, flags ...string) probe {
	return b.command(b.binary, append([]string{"export", "--format", "json", plan}, flags...)...)
}

func (b *bench) bundle(plan string) probe {
	return b.command(b.binary, "export", "--format", "bundle", plan)
}

func (b *bench) screen(plan, review string, flags ...string) probe {
	return func() cost { return b.firstScreen(plan, review, flags...) }
}

func (b *bench) command(program string, args ...string) probe {
	return func() cost { return b.run(program, args...) }
}

// writeCode returns the folder of a shape's old code, which is version 1, or of its new code.
func (b *bench) writeCode(s shape, times, version int) string {
	folder := filepath.Join(b.dir, fmt.Sprintf("%s-%d-%d", s.file, times, version))
	b.err = cmp.Or(b.err, os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, "main.tf"), []byte(s.configuration(times*s.count, version)), 0o600))
	return folder
}

// exportShape writes a shape at a multiple of its size, with its code.
func (b *bench) exportShape(s shape, times int) probe {
	plan, _ := b.write(s, times)
	if s.configuration == nil {
		return b.export(plan)
	}
	if s.hasBase {
		return b.export(plan, "--source", b.writeCode(s, times, 2), "--base", b.writeCode(s, times, 1))
	}
	return b.export(plan, "--source", b.writeCode(s, times, 2))
}

func (b *bench) run(program string, args ...string) cost {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = b.dir, &stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		b.err = fmt.Errorf("%s: %w: %s", cmd, err, &stderr)
		return cost{}
	}
	c := cost{elapsed: time.Since(start)}
	if usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage); ok {
		c.peak = int64(usage.Maxrss) //nolint:unconvert // It is narrower on some systems.
	}
	if runtime.GOOS != "darwin" {
		c.peak *= 1024
	}
	return c
}

// firstScreen measures the time until a real terminal shows the headline.
func (b *bench) firstScreen(plan, review string, flags ...string) cost {
	cmd := exec.Command(b.binary, append([]string{"--as", "bench", "--review", review, plan}, flags...)...)
	// With this TERM, nothing waits for an answer about the background colour.
	cmd.Dir, cmd.Env = b.dir, append(os.Environ(), "TERM=screen-256color")
	start := time.Now()
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: 140, Rows: 45})
	if err != nil {
		b.err = err
		return cost{}
	}
	defer func() { _, _, _ = cmd.Process.Kill(), cmd.Wait(), terminal.Close() }()
	for lines := bufio.NewScanner(terminal); lines.Scan(); {
		if bytes.Contains(lines.Bytes(), []byte(" explain")) {
			return cost{elapsed: time.Since(start)}
		}
	}
	b.err = fmt.Errorf("%s ended before it showed a headline", cmd)
	return cost{}
}
