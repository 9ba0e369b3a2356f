package main

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	progressDelay = 200 * time.Millisecond
	eraseLine     = "\r\x1b[K"
)

// progressLine names the current stage on one line, once the work has gone on
// for long enough to be noticed.
type progressLine struct {
	out   io.Writer
	timer *time.Timer

	mutex            sync.Mutex
	stage            string
	visible, stopped bool
}

func startProgress(p process) *progressLine {
	if !isTerminal(p.stderr) || p.getenv("TERM") == "dumb" {
		return newProgressLine(io.Discard)
	}
	return newProgressLine(p.stderr)
}

// while shows a stage for as long as some work that prints nothing drags on.
func (p process) while(stage string, work func() error) error {
	line := startProgress(p)
	defer line.stop()
	line.set(stage)
	return work()
}

func newProgressLine(out io.Writer) *progressLine {
	line := &progressLine{out: out}
	line.timer = time.AfterFunc(progressDelay, func() {
		line.mutex.Lock()
		defer line.mutex.Unlock()
		line.visible = !line.stopped
		line.draw()
	})
	return line
}

func (l *progressLine) set(stage string) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.stage = stage
	l.draw()
}

func (l *progressLine) draw() {
	if l.visible {
		fmt.Fprint(l.out, eraseLine, l.stage, "…")
	}
}

// stop leaves the line as it found it.
func (l *progressLine) stop() {
	l.timer.Stop()
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.visible {
		fmt.Fprint(l.out, eraseLine)
	}
	l.visible, l.stopped = false, true
}

// until returns a writer that stops the line before anything reaches out.
func (l *progressLine) until(out io.Writer) io.Writer { return io.MultiWriter(stopper{l}, out) }

type stopper struct{ line *progressLine }

func (s stopper) Write(data []byte) (int, error) {
	s.line.stop()
	return len(data), nil
}
