package fingerprint

import (
	"encoding/hex"
	"fmt"
	"slices"

	"planreview/analysis/internal/fingerprint/internal/released"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/report"
)

// Subject is something that cheap hashes leave out, and an approval covers.
type Subject int

// The subjects, and their number. Bundles keep these values.
const (
	// The first four are those of the released formats.
	OfSecrets Subject = iota
	OfSource
	OfCode
	OfFiles
	// OfValues is the secrets in the changes. Those in each layer behind them follow.
	OfValues
	Subjects = OfValues + currentSubjects

	currentSubjects = 1 + Subject(report.Layers)
)

// OfLayer is the secrets in a layer behind the changes.
func OfLayer(layer report.Layer) Subject { return OfValues + 1 + Subject(layer) }

// HeldBy lists the subjects of which a change holds secrets.
func HeldBy(c *report.Change) (subjects []Subject) {
	if c.Fingerprint.HoldsSecret {
		subjects = append(subjects, OfValues)
	}
	for layer := range report.Layers {
		if c.Fingerprint.Behind[layer].HoldsSecret {
			subjects = append(subjects, OfLayer(layer))
		}
	}
	return subjects
}

// Plain returns the unit's cheap hash of the subject. Secrets have none.
func (s Subject) Plain(unit *report.Unit) string {
	return [Subjects]string{OfSource: unit.SourceHash, OfCode: unit.CodeHash, OfFiles: unit.FilesHash}[s]
}

// Slow returns the slow hash of the subject in a unit or, with nil, in all of them.
// It is empty where there is none, as in a bundle for any salt but its own.
func (s Subject) Slow(r *report.Report, unit *report.Unit, salt string) string {
	var sum []byte
	switch {
	case r.Bundle != nil && salt == r.Bundle.Salt:
		return r.Bundle.Hashes[s.key(unit)]
	case r.Bundle != nil:
	case s >= OfValues:
		sum = r.SlowHash(unit, int(s), []byte(salt))
	case unit == nil && s == OfSecrets:
		sum = r.HashSecrets([]byte(salt))
	case unit == nil:
		var sources []byte
		for _, unit := range r.Units {
			sources = fmt.Appendf(sources, "%q %q\n", unit.Name, s.Plain(unit))
		}
		sum = released.Slow(sources, []byte(salt))
	case s != OfSecrets:
		sum = released.Slow([]byte(s.Plain(unit)), []byte(salt))
	case unit.HashSecrets != nil:
		sum = unit.HashSecrets([]byte(salt))
	}
	return hex.EncodeToString(sum)
}

func (s Subject) key(unit *report.Unit) string {
	if unit == nil {
		return fmt.Sprint(int(s))
	}
	return fmt.Sprintf("%d %q", s, unit.OwnName())
}

// ManyPlans is as many as get a slow hash each, which takes about a second. More share one:
// whatever tells that a single plan's secrets are the same also tests guesses at them, so it
// cannot be made cheaper.
const ManyPlans = 64

// SlowAtOnce bounds the memory, of which each slow hash takes 19 MiB.
const SlowAtOnce = 8

// ForBundle computes every slow hash that an approval of the report may need. The
// salt comes from where the plans work, not from chance, so that the bundle of the
// next push can tell whether a secret has changed.
func ForBundle(r *report.Report) *report.Bundle {
	if r.Bundle != nil {
		return r.Bundle
	}
	r.TakeReleased()
	place := appendText([]byte("planreview bundle"), r.Name)
	for _, unit := range r.Units {
		place = appendText(appendText(place, unit.Name), unit.Account)
	}
	wanted, units := hashesWanted(r)
	b := &report.Bundle{Salt: hash(place).String(), Hashes: map[string]string{}, IsPooled: units > ManyPlans}
	wanted = slices.DeleteFunc(wanted, func(h slowHash) bool { return b.IsPooled && h.unit != nil })
	sums := make([]string, len(wanted))
	parallel.AtMost(SlowAtOnce, len(wanted), func(i int) { sums[i] = wanted[i].of.Slow(r, wanted[i].unit, b.Salt) })
	for i, h := range wanted {
		b.Hashes[h.of.key(h.unit)] = sums[i]
	}
	return b
}

// slowHash is that of a subject in a unit or, with nil, in all of them.
type slowHash struct {
	of   Subject
	unit *report.Unit
}

// hashesWanted also counts the units that have any.
func hashesWanted(r *report.Report) (wanted []slowHash, units int) {
	isWanted, hasAny := map[slowHash]bool{}, map[*report.Unit]bool{}
	add := func(s Subject, unit *report.Unit) {
		if h := (slowHash{s, unit}); !isWanted[h] {
			isWanted[h], wanted = true, append(wanted, h)
		}
		if unit != nil {
			hasAny[unit] = true
		}
	}
	withSecrets := slices.DeleteFunc(slices.Clone(r.Units), func(unit *report.Unit) bool { return unit.HashSecrets == nil })
	for s := range OfValues {
		for _, unit := range withSecrets {
			if s == OfSecrets || s.Plain(unit) != "" {
				add(s, unit)
			}
		}
		if len(withSecrets) > 1 {
			add(s, nil)
		}
	}
	for _, c := range r.Changes {
		for _, s := range HeldBy(c) {
			add(s, c.Unit)
			if len(r.Units) > 1 {
				add(s, nil)
			}
		}
	}
	return wanted, len(hasAny)
}
