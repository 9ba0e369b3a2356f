package page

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

// Diffs computes diffs without holding up the keys. It keeps a few, so that a
// large one is not computed again for each row above it, each decision and each resize.
type Diffs map[diffKey]*DiffJob

type diffKey struct {
	change   *report.Change
	unfolded bool
}

// DiffJob is a diff on its way. Its lines may be read once done is closed.
type DiffJob struct {
	done  chan struct{}
	lines []report.Line
}

// of returns the diff, or else the job to wait for.
func (s Diffs) of(c *report.Change, unfolded bool) (lines []report.Line, late *DiffJob) {
	key := diffKey{c, unfolded}
	job, started := s[key]
	if !started {
		job = &DiffJob{done: make(chan struct{})}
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

func (j *DiffJob) isDone() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// Trim is for between pages: a page that is written again must find its diffs.
func (s Diffs) Trim() {
	if len(s) < diffsKept {
		return
	}
	for key, job := range s {
		if job.isDone() {
			delete(s, key)
		}
	}
}

// Wait returns once the diff is there.
func (j *DiffJob) Wait() { <-j.done }
