package review

import (
	"planreview/analysis/internal/fingerprint"
	"planreview/analysis/report"
)

// fewPlans is as many slow hashes as are simply computed, one for each plan.
const fewPlans = 4

// isPooled reports whether so many plans that need slow hashes go by one for all.
func (r *Review) isPooled(slowPlans int) bool {
	return slowPlans > fingerprint.ManyPlans || slowPlans > 0 && r.report.Bundle != nil && r.report.Bundle.IsPooled
}

// together hashes all plans at once, for an approval that needs slow hashes. It
// returns nil where too few plans have secrets for that to save time.
func (r *Review) together(needed []slowKey, slowPlans int) *planHashes {
	if slowPlans <= fewPlans && !r.isPooled(slowPlans) {
		return nil
	}
	salt := r.slow.saltFor(nil)
	for _, earlier := range r.log.records {
		if earlier.Together != nil && earlier.Together.Salt != "" && r.report.Bundle == nil {
			salt = earlier.Together.Salt
		}
	}
	var keys []slowKey
	for _, key := range needed {
		keys = append(keys, slowKey{nil, key.of, salt})
	}
	r.slow.compute(keys)
	return new(r.slow.record(r.scheme(), nil, salt))
}

// recognise takes the wanted hashes from the records that were written for just
// these secrets or sources, where that spares computing many.
func (r *Review) recognise(wanted []slowKey) {
	unknown := map[fingerprint.Subject]int{}
	for _, key := range unique(wanted) {
		if _, known := r.slow.sums[key]; !known && key.unit != nil {
			unknown[key.of]++
		}
	}
	for of, n := range unknown {
		if n > fewPlans {
			r.adoptHashes(of)
		}
	}
}

func (r *Review) adoptHashes(of fingerprint.Subject) {
	units := make(map[string]*report.Unit, len(r.report.Units))
	for _, unit := range r.report.Units {
		units[validText(unit.OwnName())] = unit
	}
	for _, record := range r.log.records {
		all := record.Together
		if all == nil || *all.of(of) == "" {
			continue
		}
		key := slowKey{nil, of, all.Salt}
		if r.slow.compute([]slowKey{key}); r.slow.sums[key] != *all.of(of) {
			continue
		}
		for _, u := range record.Units {
			if unit, sum := units[u.Name], *u.of(of); unit != nil && sum != "" && u.Salt != "" {
				r.slow.sums[slowKey{unit, of, u.Salt}], r.slow.salts[unit] = sum, u.Salt
			}
		}
	}
}
