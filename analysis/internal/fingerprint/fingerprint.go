// Package fingerprint owns the hashes by which a decision recognises its change
// in a later plan.
package fingerprint

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// Take hashes what a change shows by itself. It runs concurrently for
// different changes, and keeps no value.
func Take(p *prepared.Plan, c *prepared.Change, before, after *plan.Value) {}

// Seal completes the fingerprints once all are taken, and sets the unit's
// Digest and HashSecrets. It runs beside the search for causes, so it must not
// use p.Tracer.
func Seal(p *prepared.Plan) {}

// Digest combines the digests of a review's units, in any order.
func Digest(units []*report.Unit) string { return "" }
