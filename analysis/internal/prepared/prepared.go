// Package prepared owns the working form of a plan: each entry, with its real
// values, beside the masked change that the report shows for it. The stages of
// an analysis read the one and fill in the other.
package prepared

import (
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/runs"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// Plan is one unit under analysis.
type Plan struct {
	*plan.Plan
	Unit    *report.Unit
	Graph   *refgraph.Graph
	Secrets *secret.Masker
	// Changes holds all that is shown: resources, invocations, outputs, then drift.
	Changes []*Change
	// Groups is filled in by the search for causes.
	Groups []*report.Group
	// CodeEdits is filled in with the groups, where the old code is known.
	CodeEdits []*report.CodeEdit

	planned int
	byEntry map[*plan.Change]*Change
	// scratches serves [Plan.Borrow].
	scratches *sync.Pool
}

// Borrow returns an entry's values from p.Secrets, which live until giveBack is called.
// It is for work that is done on demand, and that a bundle demands for every change.
func (p *Plan) Borrow(entry *plan.Change) (before, after *plan.Value, giveBack func()) {
	scratch := p.scratches.Get().(*plan.Scratch)
	scratch.Reset()
	before, after = p.Secrets.ValuesIn(scratch, entry)
	return before, after, func() { p.scratches.Put(scratch) }
}

// Change is an entry that is shown.
type Change struct {
	Entry *plan.Change
	Shown *report.Change
	// Block is nil where the configuration has no block for the entry.
	Block *plan.Block
	// Drift is what happened to the object outside Terraform, or nil.
	Drift *plan.Change
	// Runs is what the apply runs for it.
	Runs []runs.Run
	// Edited is set when an update or a replacement is described. It holds the
	// dotted paths of the settings that differ.
	Edited []string
	// IsEmpty is set then on drift that only turns null into empty.
	IsEmpty bool
	// Feeds is set by the search for causes on drift that some change comes from.
	Feeds bool
	// BelongsAt is set by the search for causes, where a rename or an index
	// shift gives the old object's values to another address.
	BelongsAt string
}

// Planned returns the resource changes and invocations, which have causes.
func (p *Plan) Planned() []*Change { return p.Changes[:p.planned] }

// ChangeOf returns the change that shows entry, or nil for a no-op.
func (p *Plan) ChangeOf(entry *plan.Change) *Change { return p.byEntry[entry] }

// Snippet masks a piece of the source for the report. It returns nil for nil, and for
// a file that git ignores.
func (p *Plan) Snippet(span *plan.Span) *report.Snippet {
	if span == nil || p.Source.IsIgnored(span.File) {
		return nil
	}
	return &report.Snippet{File: span.File, Line: span.Line, Text: p.Secrets.Code(span), OnDisk: span.OnDisk}
}

// GroupID derives a group's id from its unit and what identifies its cause.
func (p *Plan) GroupID(identity string) string {
	sum := sha256.Sum256([]byte(p.Unit.Name + "\x00" + identity))
	return hex.EncodeToString(sum[:4])
}
