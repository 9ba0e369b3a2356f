// Package fingerprint owns the hashes by which a decision recognises its change
// in a later plan. They cover what package effect says that the change does.
//
// Each byte that a hash covers goes one of two ways: into a cheap hash or, if it is
// secret, into a slow one. Review files keep these hashes, so a change to any
// encoding here needs a new format.
package fingerprint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/effect"
	"planreview/analysis/internal/fingerprint/internal/released"
	"planreview/analysis/internal/parallel"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// Hasher takes the fingerprints of one plan. What counts as secret in them is
// not what is masked, which may grow, but a list that never changes.
type Hasher struct {
	// named has only a source that the user named.
	decoded, named *plan.Plan
	prepared       *prepared.Plan
	secrets        *secret.Masker
	// held has each change's secrets, by subject.
	held [][currentSubjects]sum
}

// New returns the hasher of a plan as its JSON has it. That is hashed apart from its source,
// so that an approval made with a source stands without one.
//
// Named is the plan with only what the user named. Its files count in place of any that were
// found for it, and the released formats go by it alone, as their releases did.
func New(decoded, named *plan.Plan) *Hasher { return &Hasher{decoded: decoded, named: named} }

// Take sets the fingerprints of p's changes and the digests of its unit. It needs nothing
// that the causes or the rules find, so it may run beside them.
func (h *Hasher) Take(p *prepared.Plan) {
	h.prepared, h.secrets = p, released.Collect(h.decoded)
	t := taker{secrets: h.secrets, bases: map[*effect.Fact]layered{}}
	withSource := p.Plan
	if h.named.Source != nil {
		withSource = h.named
	}
	if withSource.Source == nil {
		t.fromJSON = effect.New(h.decoded, p.Graph, h.secrets)
	} else {
		t.fromJSON, t.fromCode = effect.New(h.decoded, refgraph.New(h.decoded), h.secrets), effect.New(withSource, p.Graph, h.secrets)
	}
	h.held = make([][currentSubjects]sum, len(p.Changes))
	for i, c := range p.Changes {
		// Drift that matters shows in a change's old value. The rest differs from plan to plan.
		if c.Shown.Subject != report.Drift {
			c.Shown.Fingerprint, h.held[i] = t.take(c.Entry)
		}
	}
	h.seal(p, t.lacksFile)
}

// seal sets the unit's digests, once all its fingerprints are taken.
func (h *Hasher) seal(p *prepared.Plan, lacksFile bool) {
	digest := func(of func(*report.Fingerprint) string) string {
		sums := []string{fmt.Sprint(p.Errored, p.Incomplete)}
		for _, c := range p.Changes {
			if c.Shown.Subject != report.Drift {
				sums = append(sums, c.Shown.Fingerprint.Sum+of(&c.Shown.Fingerprint))
			}
		}
		return combine(sums)
	}
	p.Unit.Digest = digest(func(*report.Fingerprint) string { return "" })
	isKnown := [report.Layers]bool{report.JSONLayer: true}
	if source := cmp.Or(h.named.Source, p.Source); source != nil {
		isKnown[report.CodeLayer], isKnown[report.FilesLayer] = true, source.Files.Tree != nil
		lacks := slices.Clone(source.Unread)
		if lacksFile {
			lacks = append(lacks, "a file")
		}
		p.Unit.SourceLacks = strings.Join(lacks, ", ")
	}
	for layer := range report.Layers {
		if isKnown[layer] {
			p.Unit.Behind[layer] = digest(func(f *report.Fingerprint) string { return f.Behind[layer].Sum })
		}
	}
}

// Finish gives a report the hashes of all its units, once each hasher has taken its own.
func Finish(r *report.Report, hashers []*Hasher) {
	r.Digest = Digest(r.Units)
	r.SlowHash = func(unit *report.Unit, subject int, salt []byte) []byte {
		var all []byte
		for _, h := range hashers {
			if own := h.prepared.Unit; unit == own {
				all = h.secretsOf(Subject(subject))
			} else if unit == nil {
				all = appendText(appendText(all, own.Name), string(h.secretsOf(Subject(subject))))
			}
		}
		return released.Slow(all, salt)
	}
	r.TakeReleased = sync.OnceFunc(func() {
		old := make([]*released.Hasher, len(hashers))
		parallel.Each(len(hashers), func(i int) {
			h := hashers[i]
			asNamed, withSource := *h.prepared, *h.prepared.Plan
			asNamed.Plan, withSource.Source = &withSource, h.named.Source
			old[i] = released.Take(h.decoded, h.secrets, &asNamed)
		})
		r.HashSecrets = released.Together(old)
	})
}

// secretsOf returns a cheap hash of the secrets in all changes, for the slow hash to take in.
func (h *Hasher) secretsOf(subject Subject) []byte {
	var secrets []string
	for i, held := range h.held {
		if s := held[subject-OfValues]; s != (sum{}) {
			entry := h.prepared.Changes[i].Entry
			secrets = append(secrets, entry.Address.Text+" "+entry.Deposed+" "+s.String())
		}
	}
	return []byte(combine(secrets))
}

// Digest combines the digests of a review's units, in any order.
func Digest(units []*report.Unit) string {
	if len(units) == 1 {
		return units[0].Digest
	}
	digests := make([]string, len(units))
	for i, unit := range units {
		digests[i] = unit.Digest
	}
	return combine(digests)
}

func combine(texts []string) string {
	slices.Sort(texts)
	return hash([]byte(strings.Join(texts, "\n"))).String()
}
