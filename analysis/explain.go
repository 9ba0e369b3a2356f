package analysis

import (
	"sync"

	"planreview/analysis/internal/cause"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/diffview"
	"planreview/analysis/internal/fingerprint"
	"planreview/analysis/internal/hazard"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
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
	parallel.With(len(p.Planned()), func(scratch *plan.Scratch, i int) {
		causes.Observe(i, describe(p, p.Changes[i], lengths, scratch))
	})
	// The search takes one core. What it does not need goes on beside it.
	var j judgment
	var rest, hashes sync.WaitGroup
	rest.Go(func() { j.noise = describeRest(p, lengths) })
	if prints != nil {
		hashes.Go(func() { prints.Take(p) })
	}
	causes.Finish(edits)
	rules := hazard.NewJudge(p)
	j.findings, j.unjudged = rules.Changes()
	rest.Wait()
	j.findings = append(j.findings, rules.Drift()...)
	hashes.Wait()
	return j
}

// describe gives a change what its values tell, which the causes and the rules read. The tree lives in the scratch.
func describe(p *prepared.Plan, c *prepared.Change, lengths *diffview.Lengths, scratch *plan.Scratch) *delta.Tree {
	scratch.Reset()
	before, after := p.Secrets.ValuesIn(scratch, c.Entry)
	tree := delta.Compare(p, c, before, after)
	d, shown := diffview.Describe(p, c, tree, lengths), c.Shown
	shown.Triggers, shown.UnknownCollections, shown.Runs = d.Triggers, d.UnknownCollections, d.Runs
	shown.Summary, shown.Likeness, shown.Diff = d.Summary, d.Likeness, d.Diff
	shown.NewRevision = provider.IsNewRevision(c.Entry, before, after)
	c.Edited = tree.EditedPaths()
	return tree
}

// describeRest describes the outputs and the drift, and returns the drift that is noise.
func describeRest(p *prepared.Plan, lengths *diffview.Lengths) map[*report.Change]bool {
	filter, noise, scratch := cause.NewDriftFilter(p), map[*report.Change]bool{}, new(plan.Scratch)
	for _, c := range p.Changes[len(p.Planned()):] {
		if tree := describe(p, c, lengths, scratch); c.Shown.Subject == report.Drift {
			noise[c.Shown], c.IsEmpty = filter.IsNoise(c, tree), filter.IsEmpty(c, tree)
		}
	}
	return noise
}
