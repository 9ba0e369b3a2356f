// Package hazard owns the rules that foresee failing applies and dangerous changes.
package hazard

import (
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// Find runs every rule on a plan whose causes have been found.
func Find(p *prepared.Plan) []*report.Finding { return nil }

// Names lists the rules.
func Names() []string { return nil }
