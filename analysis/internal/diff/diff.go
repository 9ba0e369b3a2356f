// Package diff owns comparing a change's old and new values for a reader.
// Nothing leaves it unmasked.
package diff

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
)

// Describe fills in a change's Triggers, UnknownCollections, Summary, Likeness
// and Diff. It runs concurrently for different changes, and keeps no value.
func Describe(p *prepared.Plan, c *prepared.Change, before, after *plan.Value) {}
