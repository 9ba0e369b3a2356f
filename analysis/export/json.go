package export

import (
	"bufio"

	"planreview/analysis/report"
)

// jsonVersion rises only when a key goes or changes its meaning.
const jsonVersion = "1"

func writeJSON(out *bufio.Writer, d document) error {
	r := d.report
	bySubject := map[report.Subject][]*report.Change{}
	for _, c := range r.Changes {
		bySubject[c.Subject] = append(bySubject[c.Subject], c)
	}
	o := &objectWriter{out: invisiblesEscaper{out}}
	writeMember(o, "format_version", jsonVersion)
	writeMember(o, "name", r.Name)
	writeMember(o, "digest", r.Digest)
	writeMember(o, "headline", headline(r))
	writeMember(o, "counts", report.Count(r.Changes))
	writeMember(o, "review", d.reviewJSON())
	writeList(o, "units", r.Units, newUnitJSON)
	writeList(o, "groups", r.Groups, d.groupJSON)
	writeList(o, "changes", bySubject[report.Resource], d.changeJSON)
	writeList(o, "findings", r.Findings, d.findingJSON)
	writeList(o, "outputs", bySubject[report.Output], d.changeJSON)
	writeList(o, "drift", bySubject[report.Drift], d.changeJSON)
	writeList(o, "invocations", bySubject[report.Invocation], d.changeJSON)
	writeList(o, "code_edits", r.CodeEdits, newCodeEditJSON)
	writeList(o, "gone", d.gone(), newGoneJSON)
	writeMember(o, "checks", newChecksJSON(r.Units))
	writeMember(o, "skips", r.Skips)
	writeMember(o, "terms", d.terms())
	writeMember(o, "warnings", d.warnings())
	writeList(o, "orphaned_notes", d.review.OrphanNotes(), newNoteJSON)
	writeList(o, "overrides", d.review.Overrides(), newOverrideJSON)
	return o.close()
}
