package export

import (
	"bufio"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// jsonVersion rises only when a key goes or changes its meaning.
const jsonVersion = "1"

type documentJSON struct {
	FormatVersion string                               `json:"format_version"`
	Digest        string                               `json:"digest"`
	Headline      string                               `json:"headline"`
	Counts        report.Tally                         `json:"counts"`
	Review        reviewJSON                           `json:"review"`
	Units         array[*report.Unit, unitJSON]        `json:"units"`
	Groups        array[*report.Group, groupJSON]      `json:"groups"`
	Changes       array[*report.Change, changeJSON]    `json:"changes"`
	Findings      array[*report.Finding, findingJSON]  `json:"findings"`
	Outputs       array[*report.Change, changeJSON]    `json:"outputs"`
	Drift         array[*report.Change, changeJSON]    `json:"drift"`
	Invocations   array[*report.Change, changeJSON]    `json:"invocations"`
	Checks        []checkJSON                          `json:"checks"`
	Skips         []string                             `json:"skips"`
	Warnings      []string                             `json:"warnings"`
	OrphanedNotes []noteJSON                           `json:"orphaned_notes"`
	Overrides     array[review.Override, overrideJSON] `json:"overrides"`
}

func writeJSON(out *bufio.Writer, d document) error {
	r := d.report
	bySubject := map[report.Subject][]*report.Change{}
	for _, c := range r.Changes {
		bySubject[c.Subject] = append(bySubject[c.Subject], c)
	}
	encoder := jsontext.NewEncoder(invisiblesEscaper{out}, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true))
	return json.MarshalEncode(encoder, &documentJSON{
		FormatVersion: jsonVersion,
		Digest:        r.Digest,
		Headline:      headline(r),
		Counts:        report.Count(r.Changes),
		Review:        d.reviewJSON(),
		Units:         arrayOf(r.Units, newUnitJSON),
		Groups:        arrayOf(r.Groups, d.groupJSON),
		Changes:       arrayOf(bySubject[report.Resource], d.changeJSON),
		Findings:      arrayOf(r.Findings, d.findingJSON),
		Outputs:       arrayOf(bySubject[report.Output], d.changeJSON),
		Drift:         arrayOf(bySubject[report.Drift], d.changeJSON),
		Invocations:   arrayOf(bySubject[report.Invocation], d.changeJSON),
		Checks:        newChecksJSON(r.Units),
		Skips:         r.Skips,
		Warnings:      d.warnings(),
		OrphanedNotes: convert(d.review.OrphanNotes(), newNoteJSON),
		Overrides:     arrayOf(d.review.Overrides(), newOverrideJSON),
	}, json.Deterministic(true))
}

// array makes each record as it is written, so that a large plan's export is
// never in memory.
type array[Item, Record any] struct {
	items  []Item
	record func(Item) Record
}

func arrayOf[Item, Record any](items []Item, record func(Item) Record) array[Item, Record] {
	return array[Item, Record]{items, record}
}

// MarshalJSONTo writes the array one record at a time.
func (a array[Item, Record]) MarshalJSONTo(encoder *jsontext.Encoder) error {
	if err := encoder.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	var record Record
	for _, item := range a.items {
		record = a.record(item)
		if err := json.MarshalEncode(encoder, &record); err != nil {
			return err
		}
	}
	return encoder.WriteToken(jsontext.EndArray)
}
