package analysis

import (
	"fmt"
	"slices"
	"sync"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/fingerprint"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/secret"
	"planreview/analysis/internal/team"
	"planreview/analysis/report"
)

// unit is one plan on its way into the report.
type unit struct {
	// decoded is the JSON alone.
	decoded *plan.Plan
	code
	shown    *report.Unit
	origin   team.Origin
	prepared *prepared.Plan
	prints   *fingerprint.Hasher
	judgment
	// alone is set where any code was found.
	alone planAlone
}

// sortUnits makes the order of the inputs mean nothing.
func sortUnits(units []*unit) error {
	slices.SortStableFunc(units, func(a, b *unit) int { return addr.Compare(a.shown.Name, b.shown.Name) })
	for i := 1; i < len(units); i++ {
		if a, b := units[i-1].shown, units[i].shown; a.Name == b.Name {
			return fmt.Errorf("%s and %s would both be the unit %q: pass each plan once", a.Input, b.Input, a.Name)
		}
	}
	return nil
}

// prepareAll builds each unit's graph and masker. Each masks the secrets of all.
func prepareAll(units []*unit) {
	versions := make([]secret.Unit, len(units))
	parallel.Each(len(units), func(i int) { versions[i] = units[i].versions() })
	maskers := secret.CollectAll(versions)
	parallel.Each(len(units), func(i int) {
		u := units[i]
		u.prepared = prepared.New(u.plan, versions[i].New.Graph, u.shown, maskers[i])
		u.prints = fingerprint.New(u.decoded, u.named)
	})
}

func (u *unit) versions() secret.Unit {
	if u.diff != nil {
		return u.diff.Versions()
	}
	return secret.Unit{New: secret.Version{Plan: u.plan, Graph: refgraph.New(u.plan)}}
}

// explainAll traces the causes and runs the rules in each unit.
func explainAll(units []*unit) {
	parallel.Each(len(units), func(i int) {
		u := units[i]
		var beside sync.WaitGroup
		if u.hasFound() {
			beside.Go(func() { u.alone = u.judgeAlone() })
		}
		u.judgment = explain(u.prepared, u.diff, u.prints)
		if beside.Wait(); u.hasFound() {
			u.findings = u.alone.keepIn(u.findings)
		}
	})
}
