package bundle

import (
	"errors"
	"fmt"
	"slices"

	"planreview/analysis/report"
)

// validate holds a report to what views take for granted. Above all, each change
// stands in its group, where a reviewer sees what an approval covers.
func validate(r *report.Report, units []*report.Unit, groups []*report.Group, changes []*report.Change, findings []*report.Finding) error {
	if r.Bundle == nil || r.Bundle.Salt == "" || !slices.Equal(r.Units, units) || !slices.Equal(slices.Concat(r.Groups, r.Asides), groups) ||
		!slices.Equal(r.Changes, changes) || !slices.Equal(r.Findings, findings) {
		return errors.New("its report does not list what follows it")
	}
	owners := make(map[*report.Change]*report.Group, len(changes))
	for i, g := range groups {
		isWhole := g.Unit != nil && len(g.Changes)+len(g.Also) > 0
		for _, c := range g.Changes {
			isWhole = isWhole && owners[c] == nil && (i < len(r.Groups) || !c.NeedsDecision)
			owners[c] = g
		}
		if !isWhole {
			return fmt.Errorf("its group %d is incomplete", i)
		}
	}
	for i, c := range changes {
		leadsNowhere := func(link report.Link) bool { return link.Group == nil }
		if c.Group == nil || owners[c] != c.Group || c.Unit != c.Group.Unit || c.Diff == nil || c.Address == "" || slices.ContainsFunc(c.Links, leadsNowhere) {
			return fmt.Errorf("its change %d is incomplete", i)
		}
	}
	if i := slices.IndexFunc(findings, func(f *report.Finding) bool { return f.Unit == nil || f.Severity == "" }); i >= 0 {
		return fmt.Errorf("its finding %d is incomplete", i)
	}
	return nil
}
