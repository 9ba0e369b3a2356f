package analysis

import (
	"sync"

	"planreview/analysis/internal/cause"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/diffview"
	"planreview/analysis/internal/fingerprint"
	"planreview/analysis/internal/hazard"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/provider"
	"planreview/analysis/report"
)

// judgment is what the causes and the rules say of a plan.
type judgment struct {
	findings []*report.Finding
	// unjudged holds the destroys of types that no rule knows.
	unjudged map[*report.Change]bool
	// noise holds the drift that tells a reviewer nothing by itself.
	noise map[*report.Change]bool
}

// explain describes a plan's changes, traces their causes and runs the rules.
// The edits and the hasher may be nil.
func explain(p *prepared.Plan, edits *diff.Diff, prints *fingerprint.Hasher) judgment {
	causes, lengths := cause.NewSearch(p), diffview.NewLengths(p.Plan)
	inParallel(len(p.Planned()), func(i int) {
		describe(p, i, prints, lengths, func(tree *delta.Tree) { causes.Observe(i, tree) })
	})
	// The search takes one core. What it does not need goes on beside it.
	var j judgment
	var rest sync.WaitGroup
	rest.Go(func() { j.noise = describeRest(p, prints, lengths) })
	causes.Finish(edits)
	j.findings, j.unjudged = hazard.Find(p)
	rest.Wait()
	j.findings = append(j.findings, hazard.FindInDrift(p)...)
	return j
}

// describe parses the values of the i-th change once, for all who need them,
// and then drops them.
func describe(p *prepared.Plan, i int, prints *fingerprint.Hasher, lengths *diffview.Lengths, also func(*delta.Tree)) {
	c := p.Changes[i]
	before, after := p.Secrets.Values(c.Entry)
	tree := delta.Compare(p, c, before, after)
	description := diffview.Describe(p, c, tree, lengths)
	var sums report.Fingerprint
	if prints != nil {
		sums = prints.Take(p, i, before, after)
	}
	assembleValues(c.Shown, description, sums)
	c.Shown.NewRevision = provider.IsNewRevision(c.Entry, before, after)
	c.Edited = tree.EditedPaths()
	also(tree)
}

// describeRest describes the outputs and the drift, seals the fingerprints, and returns the drift that is noise.
func describeRest(p *prepared.Plan, prints *fingerprint.Hasher, lengths *diffview.Lengths) map[*report.Change]bool {
	filter, noise := cause.NewDriftFilter(p), map[*report.Change]bool{}
	for i := len(p.Planned()); i < len(p.Changes); i++ {
		c := p.Changes[i]
		describe(p, i, prints, lengths, func(tree *delta.Tree) {
			if c.Shown.Subject == report.Drift {
				noise[c.Shown], c.IsEmpty = filter.IsNoise(c, tree), filter.IsEmpty(c, tree)
			}
		})
	}
	if prints != nil {
		prints.Seal(p)
	}
	return noise
}
