package fingerprint

import (
	"cmp"
	"slices"

	"planreview/analysis/internal/effect"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// taker hashes one change after another.
type taker struct {
	secrets *secret.Masker
	// fromCode is nil without a source.
	fromJSON, fromCode *effect.Describer
	// bases remembers the hashes of the facts that changes share.
	bases map[*effect.Fact]layered
	// lacksFile is set once the code reads a file that is not there.
	lacksFile bool

	// The rest is memory that serves one change after another.
	values plan.Scratch
	facts  effect.Scratch
	idle   []*encoder
	parts  []report.FingerprintPart
}

// take returns a change's fingerprint, and its secrets by subject.
func (t *taker) take(entry *plan.Change) (fingerprint report.Fingerprint, held [currentSubjects]sum) {
	t.values.Reset()
	before, after := t.secrets.ValuesIn(&t.values, entry)
	facts := t.fromJSON.Describe(&t.facts, entry, before, after)
	own, parts := t.own(entry, facts)
	fingerprint.Sum, fingerprint.Parts, fingerprint.HoldsSecret = own.open.String(), parts, own.held != sum{}
	held[0] = own.held

	var behind [report.Layers]hashed
	behind[report.JSONLayer] = t.whole(slices.DeleteFunc(facts, func(f *effect.Fact) bool { return f.Basis == nil })).code
	if t.fromCode != nil {
		all := t.whole(t.fromCode.Unshown(entry, before, after))
		behind[report.CodeLayer], behind[report.FilesLayer] = all.code, all.files
	}
	for layer, sums := range behind {
		fingerprint.Behind[layer], held[1+layer] = report.Behind{Sum: sums.open.String(), HoldsSecret: sums.held != sum{}}, sums.held
	}
	return fingerprint, held
}

// encoder returns an empty one, to be handed back with [taker.sums].
func (t *taker) encoder() *encoder {
	last := len(t.idle) - 1
	if last < 0 {
		return &encoder{secrets: t.secrets}
	}
	e := t.idle[last]
	t.idle, e.open, e.hidden = t.idle[:last], e.open[:0], e.hidden[:0]
	return e
}

func (t *taker) sums(e *encoder) hashed {
	t.idle = append(t.idle, e)
	return hashed{hash(e.open), hash(e.hidden)}
}

// own hashes a change's facts without what they draw on, and each part of them by itself.
func (t *taker) own(entry *plan.Change, facts []*effect.Fact) (hashed, []report.FingerprintPart) {
	slices.SortStableFunc(facts, func(a, b *effect.Fact) int { return cmp.Compare(partOf(a), partOf(b)) })
	e, whole := t.encoder(), t.encoder()
	t.parts = t.parts[:0]
	endPart := func(name string) {
		s := hash(e.open)
		t.parts = append(t.parts, report.FingerprintPart{Name: name, Sum: [8]byte(s[:8])})
		whole.open, e.open = append(appendText(whole.open, name), s[:]...), e.open[:0]
	}
	for i, f := range facts {
		if e.fact(f); i+1 == len(facts) || partOf(facts[i+1]) != partOf(f) {
			endPart(partOf(f))
		}
	}
	// A text shows less than its JSON, so a decision on one never holds for the other.
	if entry.IsPrinted {
		endPart("(text or JSON)")
	}
	return hashed{t.sums(whole).open, t.sums(e).held}, slices.Clone(t.parts)
}

// partOf names the part of a fingerprint that a fact belongs to.
func partOf(f *effect.Fact) string {
	switch {
	case f.Kind == effect.Provider:
		return "(provider)"
	case f.Kind == effect.Run:
		return "(what it runs)"
	case f.Kind == effect.Action, len(f.Place) == 0:
		return "(action)"
	}
	return f.Place.Attribute()
}

// layered is the hash of some facts, with their files apart: a saved plan that has left
// its folder has the code alone.
type layered struct{ code, files hashed }

// whole hashes facts with all that they draw on.
func (t *taker) whole(facts []*effect.Fact) layered {
	code, files := t.encoder(), t.encoder()
	for _, f := range facts {
		if f.Kind == effect.File {
			if files.fact(f); f.New == nil {
				t.lacksFile = true
			}
			continue
		}
		code.fact(f)
		for _, basis := range f.Basis {
			sums := t.shared(basis)
			code.include(sums.code, f.IsSecret)
			files.include(sums.files, f.IsSecret)
		}
		code.open = append(code.open, endMark)
	}
	return layered{t.sums(code), t.sums(files)}
}

func (t *taker) shared(f *effect.Fact) layered {
	sums, isKnown := t.bases[f]
	if !isKnown {
		sums = t.whole([]*effect.Fact{f})
		t.bases[f] = sums
	}
	return sums
}
