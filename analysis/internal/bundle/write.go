package bundle

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis/internal/fingerprint"
	"planreview/analysis/report"
)

// Write writes the report. The same report always gives the same bytes.
func Write(w io.Writer, r *report.Report) error {
	if r.Environments != nil {
		return errors.New("a bundle holds one environment, and these are several: publish each as it is")
	}
	groups := slices.Concat(r.Groups, r.Asides)
	out := &writer{to: w, options: json.JoinOptions(json.Deterministic(true), json.OmitZeroStructFields(true), jsontext.AllowInvalidUTF8(true),
		json.WithMarshalers(json.JoinMarshalers(
			byPosition(r.Units), byPosition(groups), byPosition(r.Changes), byPosition(r.Findings), byPosition(r.CodeEdits),
			json.MarshalToFunc(writeDiffs), json.MarshalToFunc(writeFacts), json.MarshalToFunc(writeSnippet),
			json.MarshalToFunc(func(e *jsontext.Encoder, _ func([]byte) []byte) error { return e.WriteToken(jsontext.True) }),
		)))}

	if r.Bundle == nil {
		r.TakeReleased() // The units and the changes carry those hashes.
	}
	addLine(out, func() header {
		return header{formatVersion, len(r.Units), len(groups), len(r.Changes), len(r.Findings), len(r.CodeEdits)}
	})
	addLine(out, func() report.Report {
		published := *r
		published.Bundle, published.HashSecrets, published.SlowHash, published.TakeReleased, published.Mask = fingerprint.ForBundle(r), nil, nil, nil, nil
		return published
	})
	addLines(out, r.Units, func(unit *report.Unit) report.Unit {
		copied := withoutCheapHashes(*unit)
		copied.PulledIn = nil
		return copied
	})
	// These two are made from real values, and all that matters is which are equal.
	families, likenesses := numbering[string]{}, numbering[uint64]{}
	for _, group := range groups {
		families.of(group.Family)
	}
	for _, change := range r.Changes {
		likenesses.of(change.Likeness)
	}
	addLines(out, groups, func(group *report.Group) report.Group {
		copied := *group
		if copied.Family != "" {
			copied.Family = fmt.Sprint(families[copied.Family])
		}
		return copied
	})
	addLines(out, r.Changes, func(change *report.Change) report.Change {
		copied := *change
		copied.Likeness = likenesses[copied.Likeness]
		return copied
	})
	addLines(out, r.Findings, func(finding *report.Finding) report.Finding { return *finding })
	addLines(out, r.CodeEdits, func(edit *report.CodeEdit) report.CodeEdit {
		copied := *edit
		copied.OnDisk = ""
		return copied
	})
	err := out.write()
	if errors.Is(err, errTooLarge) {
		return fmt.Errorf("this review %w", errTooLarge)
	}
	return err
}

// byPosition writes each pointer to one of the items as its position.
func byPosition[T any](items []*T) *json.Marshalers {
	positions := make(map[*T]int, len(items))
	for i, item := range items {
		positions[item] = i
	}
	return json.MarshalToFunc(func(e *jsontext.Encoder, item **T) error {
		position, isListed := positions[*item]
		if !isListed {
			return fmt.Errorf("the report refers to a %T that it does not list", *item)
		}
		return e.WriteToken(jsontext.Int(int64(position)))
	})
}

func writeDiffs(e *jsontext.Encoder, diff func(unfolded bool) []report.Line) error {
	return json.MarshalEncode(e, diffs{diff(false), diff(true)}, plainly())
}

func writeFacts(e *jsontext.Encoder, facts func() []report.Fact) error {
	return json.MarshalEncode(e, facts(), plainly())
}

// plainly spares the search for a marshaler at each value, where none applies.
func plainly() json.Options { return json.WithMarshalers(nil) }

// snippet has the fields of a report.Snippet, without the way in which that is coded.
type snippet report.Snippet

// writeSnippet leaves out the path, which means nothing on the reviewer's machine.
func writeSnippet(e *jsontext.Encoder, s report.Snippet) error {
	s.OnDisk = ""
	return json.MarshalEncode(e, snippet(s))
}

// withoutCheapHashes keeps guesses at a secret in the code from being tested quickly.
func withoutCheapHashes(unit report.Unit) report.Unit {
	for _, hash := range []*string{&unit.SourceHash, &unit.CodeHash, &unit.FilesHash} {
		if *hash != "" && unit.HashSecrets != nil {
			*hash = "withheld"
		}
	}
	return unit
}

// numbering counts values in the order in which they come. Zero stays zero.
type numbering[T comparable] map[T]uint64

func (n numbering[T]) of(value T) uint64 {
	var zero T
	if value != zero && n[value] == 0 {
		n[value] = uint64(len(n) + 1)
	}
	return n[value]
}
