package review

import (
	"crypto/rand"

	"planreview/analysis/internal/fingerprint"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/report"
)

// slowHashes remembers the slow hashes of a run, as each takes tens of
// milliseconds.
type slowHashes struct {
	report *report.Report
	sums   map[slowKey]string
	// salts holds a salt of each unit that is in use. Using it again means that
	// a file costs one slow hash for each plan, however many records it has.
	salts map[*report.Unit]string
}

func newSlowHashes(r *report.Report) slowHashes {
	return slowHashes{r, map[slowKey]string{}, map[*report.Unit]string{}}
}

type slowKey struct {
	// unit is nil for all units together.
	unit *report.Unit
	of   fingerprint.Subject
	salt string
}

// compute works out the hashes that are not known yet.
func (h *slowHashes) compute(keys []slowKey) {
	var missing []slowKey
	for _, key := range keys {
		if _, known := h.sums[key]; !known {
			h.sums[key], h.salts[key.unit] = "", key.salt
			missing = append(missing, key)
		}
	}
	sums := make([]string, len(missing))
	parallel.AtMost(fingerprint.SlowAtOnce, len(missing), func(i int) {
		sums[i] = missing[i].of.Slow(h.report, missing[i].unit, missing[i].salt)
	})
	for i, key := range missing {
		h.sums[key] = sums[i]
	}
}

// sum returns a hash as a record with the key's salt has it. A slow one must have
// been computed.
func (h *slowHashes) sum(k slowKey) string {
	if k.salt == "" {
		return k.of.Plain(k.unit)
	}
	return h.sums[k]
}

// record writes down all the hashes that are known with the salt.
func (h *slowHashes) record(s scheme, unit *report.Unit, salt string) planHashes {
	hashes := planHashes{Salt: salt}
	for of, end := s.subjects(); of < end; of++ {
		*hashes.of(of) = h.sum(slowKey{unit, of, salt})
	}
	return hashes
}

// saltFor returns the salt for a new record.
func (h *slowHashes) saltFor(unit *report.Unit) string {
	if h.report.Bundle != nil {
		return h.report.Bundle.Salt
	}
	if h.salts[unit] == "" {
		h.salts[unit] = rand.Text()
	}
	return h.salts[unit]
}
