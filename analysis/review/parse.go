package review

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// contents is what a review file holds.
type contents struct {
	// records is ordered by compareRecords, and has no repeats.
	records  []*record
	warnings []string
	// unterminated is set where the last line has no line break.
	unterminated bool
	// utf16 is set where an appended line would be in the wrong encoding.
	utf16 bool
}

// padding is what editors, merges and crashes leave around a line.
const padding = " \t\r\n\x00\uFEFF"

// warningsShown keeps a badly damaged file from flooding the screen.
const warningsShown = 5

var errNotReview = errors.New("is not a review file, which has one planreview record on each line, " +
	"so it is left untouched: name another file with --review")

func parse(name string, data []byte) (contents, error) {
	text, _, err := transform.Append(unicode.BOMOverride(transform.Nop), make([]byte, 0, len(data)), data)
	if err != nil {
		return contents{}, fmt.Errorf("%s %w", name, errNotReview)
	}
	found := contents{
		unterminated: len(text) > 0 && text[len(text)-1] != '\n',
		utf16:        len(data) > 0 && data[0] >= 0xFE,
	}
	var damaged []int
	hasForeignLines := false
	for number, line := range splitLines(text) {
		if line = bytes.Trim(line, padding); len(line) == 0 {
			continue
		}
		switch r, version := parseRecord(line); {
		case r != nil:
			found.records = append(found.records, r)
		case version > formatVersion:
			return contents{}, fmt.Errorf("%s, line %d, is in review format %d, and this planreview knows only format %d: "+
				"install a newer planreview; the file is left untouched", name, number+1, version, formatVersion)
		default:
			damaged = append(damaged, number+1)
			hasForeignLines = hasForeignLines || !startsLikeRecord(line)
		}
	}
	if hasForeignLines && len(found.records) == 0 {
		return contents{}, fmt.Errorf("%s %w", name, errNotReview)
	}
	slices.SortFunc(found.records, compareRecords)
	found.records = slices.CompactFunc(found.records, func(a, b *record) bool { return bytes.Equal(a.line, b.line) })
	found.warnings = warnOf(name, damaged)
	return found, nil
}

// splitLines splits at LF, CRLF and CR. JSON strings hold none of them.
func splitLines(text []byte) [][]byte {
	var lines [][]byte
	for line := range bytes.Lines(text) {
		lines = append(lines, bytes.Split(bytes.TrimRight(line, "\r\n"), []byte("\r"))...)
	}
	return lines
}

// parseRecord returns the line's record, or else the version that it claims.
func parseRecord(line []byte) (_ *record, version int) {
	if line[0] != '{' {
		return nil, 0
	}
	// A rejection must not be lost because an editor mangled an accent in its note.
	lenient := json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	r := &record{line: line}
	if json.Unmarshal(line, r, lenient) == nil && r.isComplete() {
		return r, r.Version
	}
	var versioned struct {
		Version int `json:"planreview"`
	}
	if json.Unmarshal(line, &versioned, lenient) != nil {
		return nil, 0
	}
	return nil, versioned.Version
}

func startsLikeRecord(line []byte) bool {
	n := min(len(line), len(recordStart))
	return string(line[:n]) == recordStart[:n]
}

func warnOf(name string, damaged []int) []string {
	var warnings []string
	for _, number := range damaged[:min(len(damaged), warningsShown)] {
		warnings = append(warnings, fmt.Sprintf(
			"%s, line %d, is torn or damaged and was skipped: make that decision again if it is missing, and delete the line", name, number))
	}
	if rest := len(damaged) - warningsShown; rest > 0 {
		warnings = append(warnings, fmt.Sprintf("%s has more damaged lines, which were skipped too: %d", name, rest))
	}
	return warnings
}
