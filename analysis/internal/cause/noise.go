package cause

import (
	"slices"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
)

// DriftFilter tells the drift that a reviewer needs from noise. It is safe for
// concurrent use.
type DriftFilter struct {
	relevant      map[string][]string
	isRefreshOnly bool
}

// NewDriftFilter returns the filter for a plan.
func NewDriftFilter(p *plan.Plan) DriftFilter {
	filter := DriftFilter{relevant: map[string][]string{}, isRefreshOnly: len(p.Resources) == 0}
	for _, relevant := range p.Relevant {
		filter.relevant[relevant.Resource] = append(filter.relevant[relevant.Resource], relevant.Attribute.Attribute())
	}
	return filter
}

// IsNoise reports whether drift only turns null into empty, or by the plan's own
// account feeds no change. In a refresh-only plan, drift is all there is to see.
func (f DriftFilter) IsNoise(drift *prepared.Change, before, after *plan.Value) bool {
	relevant := f.relevant[drift.Entry.Address.Text]
	if drift.Entry.Actions.Update() && len(relevant) == 0 && !f.isRefreshOnly {
		return true
	}
	return !slices.ContainsFunc(newNode(drift, before, after).edits, func(e *edit) bool {
		return f.isRefreshOnly || e.form == whole || slices.Contains(relevant, e.attribute())
	})
}
