// Package cause owns tracing each change to its root causes.
package cause

import (
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// Search finds the causes in one plan.
type Search struct{ plan *prepared.Plan }

// NewSearch starts a search in p.
func NewSearch(p *prepared.Plan) *Search { return &Search{p} }

// Observe takes in the values of the i-th change.
func (s *Search) Observe(i int, before, after *plan.Value) {}

// Finish groups the changes.
func (s *Search) Finish() {
	byModule := map[string]*report.Group{}
	for _, c := range s.plan.Changes {
		if c.Shown.Subject != report.Resource && c.Shown.Subject != report.Invocation {
			continue
		}
		group := byModule[c.Shown.Module]
		if group == nil {
			group = &report.Group{ID: c.Shown.Address, Unit: s.plan.Unit, Title: "Changes near " + c.Shown.Address,
				Cause: report.Cause{Kind: report.CauseUnknown, Confidence: report.Possible}}
			byModule[c.Shown.Module] = group
			s.plan.Groups = append(s.plan.Groups, group)
		}
		group.Changes = append(group.Changes, c.Shown)
		c.Shown.Group, c.Shown.Links = group, []report.Link{{Group: group}}
	}
}
