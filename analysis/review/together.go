package review

import (
	"slices"

	"planreview/analysis/report"
)

// fewPlans is as many slow hashes as are simply computed, one for each plan.
const fewPlans = 4

// together hashes all plans at once, for an approval that has slow hashes. It
// returns nil where too few plans have secrets for that to save time.
func (r *Review) together(units []unitRecord) *togetherRecord {
	withSecrets := 0
	for _, unit := range r.report.Units {
		if unit.HashSecrets != nil {
			withSecrets++
		}
	}
	hasSource := slices.ContainsFunc(units, func(u unitRecord) bool { return u.Salt != "" && u.Source != "" })
	if withSecrets <= fewPlans || !hasSource && !slices.ContainsFunc(units, func(u unitRecord) bool { return u.Secrets != "" }) {
		return nil
	}
	salt := r.slow.saltFor(nil)
	for _, earlier := range r.log.records {
		if earlier.Together != nil && earlier.Together.Salt != "" {
			salt = earlier.Together.Salt
		}
	}
	keys := []slowKey{{nil, ofSecrets, salt}}
	if hasSource {
		keys = append(keys, slowKey{nil, ofSource, salt})
	}
	r.slow.compute(keys)
	return &togetherRecord{salt, r.slow.secrets(nil, salt), r.slow.source(nil, salt)}
}

// recognise takes the wanted hashes from the records that were written for just
// these secrets or sources, where that spares computing many.
func (r *Review) recognise(wanted []slowKey) {
	unknown := map[slowSubject]int{}
	for _, key := range unique(wanted) {
		if _, known := r.slow.sums[key]; !known {
			unknown[key.of]++
		}
	}
	for of, n := range unknown {
		if n > fewPlans {
			r.adoptHashes(of)
		}
	}
}

func (r *Review) adoptHashes(of slowSubject) {
	units := make(map[string]*report.Unit, len(r.report.Units))
	for _, unit := range r.report.Units {
		units[validText(unit.Name)] = unit
	}
	for _, record := range r.log.records {
		all := record.Together
		if all == nil || of.pick(all.Secrets, all.Source) == "" {
			continue
		}
		key := slowKey{nil, of, all.Salt}
		if r.slow.compute([]slowKey{key}); r.slow.sums[key] != of.pick(all.Secrets, all.Source) {
			continue
		}
		for _, u := range record.Units {
			if unit, sum := units[u.Name], of.pick(u.Secrets, u.Source); unit != nil && sum != "" && u.Salt != "" {
				r.slow.sums[slowKey{unit, of, u.Salt}], r.slow.salts[unit] = sum, u.Salt
			}
		}
	}
}

func (s slowSubject) pick(secrets, source string) string {
	if s == ofSource {
		return source
	}
	return secrets
}
