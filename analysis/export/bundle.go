package export

import (
	"io"

	"planreview/analysis/internal/bundle"
	"planreview/analysis/report"
)

// Bundle writes the masked report, with its diffs and fingerprints and without
// any decision. It opens wherever a plan does, and what is decided on it holds
// for that plan.
func Bundle(w io.Writer, r *report.Report) error { return bundle.Write(w, r) }
