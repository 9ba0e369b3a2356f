package ui

import (
	"time"

	"planreview/analysis/report"
)

const (
	// patience is how long a key waits for a diff. One that takes longer is
	// finished in the background.
	patience  = 12 * time.Millisecond
	diffsKept = 64
)

// diffStore computes diffs without holding up the keys. It keeps a few, so that a
// large one is not computed again for each row above it, each decision and each resize.
type diffStore map[diffKey]*diffJob

type diffKey struct {
	change   *report.Change
	unfolded bool
}

// diffJob is a diff on its way. Its lines may be read once done is closed.
type diffJob struct {
	done  chan struct{}
	lines []report.Line
}

// of returns the diff, or else the job to wait for.
func (s diffStore) of(c *report.Change, unfolded bool) (lines []report.Line, late *diffJob) {
	key := diffKey{c, unfolded}
	job, started := s[key]
	if !started {
		job = &diffJob{done: make(chan struct{})}
		s[key] = job
		go func() {
			defer close(job.done)
			job.lines = c.Diff(unfolded)
		}()
		select {
		case <-job.done:
		case <-time.After(patience):
		}
	}
	if !job.isDone() {
		return nil, job
	}
	return job.lines, nil
}

func (j *diffJob) isDone() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// trim is for between pages: a page that is written again must find its diffs.
func (s diffStore) trim() {
	if len(s) < diffsKept {
		return
	}
	for key, job := range s {
		if job.isDone() {
			delete(s, key)
		}
	}
}
