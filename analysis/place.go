package analysis

import (
	"strings"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// placeOf finds the line of the user's own code that is nearest to a finding.
func placeOf(p *plan.Plan, f *report.Finding) *report.Snippet {
	var place *report.Snippet
	moveTo := func(span *plan.Span) {
		if span != nil {
			place = &report.Snippet{File: span.File, Line: span.Line}
		}
	}
	if f.Source != nil {
		place = &report.Snippet{File: f.Source.File, Line: f.Source.Line}
	}
	if f.Change == nil || p.Source == nil {
		return place
	}
	address := addr.Parse(f.Change.Address)
	if block := p.Block(address); place == nil && block != nil {
		moveTo(block.Span)
	}
	// A block that is gone has no line, and a module from elsewhere none in the repository.
	for module := p.Module(address.Module); module != nil && module.Call != nil; module = module.Call.Parent {
		if place == nil || !strings.HasPrefix(module.Call.Source, ".") {
			moveTo(module.Call.Span)
		}
	}
	return place
}
