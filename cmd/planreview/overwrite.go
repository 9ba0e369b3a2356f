package main

import (
	"hash/crc32"
	"os"
	"path/filepath"

	"planreview/analysis"
)

// inputTrace is enough of an input to know its file again, without its bytes.
type inputTrace struct {
	name, source string
	size         int
	sum          uint32
}

func tracesOf(inputs []analysis.Input) []inputTrace {
	traces := make([]inputTrace, len(inputs))
	for i, in := range inputs {
		traces[i] = inputTrace{in.Name, in.Source, len(in.Data), crc32.ChecksumIEEE(in.Data)}
	}
	return traces
}

func (t inputTrace) hasContentOf(path string) bool {
	if info, err := os.Stat(path); err != nil || info.Size() != int64(t.size) {
		return false
	}
	content, err := os.ReadFile(path)
	return err == nil && crc32.ChecksumIEEE(content) == t.sum
}

// roleOf says what would be lost with the file at path, if anything.
func (l *loaded) roleOf(path string) string {
	if sameFile(path, l.review.Path()) {
		return "the review file"
	}
	for _, in := range l.inputs {
		// A piped plan has no path, but its file has the same content.
		if sameFile(path, in.name) || in.hasContentOf(path) {
			return "the plan"
		}
		if sameFile(path, in.source) {
			return "the source"
		}
	}
	switch {
	case isSavedPlan(path):
		return "a saved plan"
	case filepath.Ext(path) == filepath.Ext(defaultReviewFile) && exists(path):
		return "what looks like another review file"
	}
	return ""
}

// sameFile sees through links, and also holds for a file that is yet to be made.
func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	if errFirst == nil && errSecond == nil {
		return os.SameFile(first, second)
	}
	return b != "" && absolute(a) == absolute(b)
}
