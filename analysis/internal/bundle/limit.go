package bundle

import (
	"bytes"
	"errors"
)

// These bound what a small file may expand to. A plan of 10,000 changes takes 110 MB and
// 7 million values.
const (
	maxSize       = 256 << 20
	maxValues     = 16_000_000
	maxLineSize   = 64 << 20
	maxLineValues = 2_000_000
	// maxLines is about as many of the smallest changes as fit into maxSize.
	maxLines = 400_000
	// maxDiffLines bounds the values that take most memory.
	maxDiffLines = 3_000_000
	// maxIndent bounds the depths of all lines of diffs, which views spell out as spaces.
	maxIndent = 1 << 26
)

var errTooLarge = errors.New("is past the limit for a bundle, which unpacks to at most 256 MiB, 400,000 lines, 16 million values " +
	"and 3 million lines of diffs, and to 64 MiB and 2 million values for one change: review the stack in parts")

// meter measures an unpacked bundle without keeping it, and fails past the limits.
type meter struct{ size, values, lines, lineSize, lineValues int }

func (m *meter) Write(text []byte) (int, error) {
	for line := range bytes.Lines(text) {
		// Three bytes such as {}, take a hundred in memory, so the size alone bounds too little.
		values := 0
		for _, mark := range [...]string{",", "{", "null"} {
			values += bytes.Count(line, []byte(mark))
		}
		m.size, m.values, m.lineSize, m.lineValues = m.size+len(line), m.values+values, m.lineSize+len(line), m.lineValues+values
		if m.isPastLimit() {
			return 0, errTooLarge
		}
		if line[len(line)-1] == '\n' {
			m.lines, m.lineSize, m.lineValues = m.lines+1, 0, 0
		}
	}
	return len(text), nil
}

// add takes in whole lines that another meter has measured.
func (m *meter) add(other meter) error {
	if m.size, m.values, m.lines = m.size+other.size, m.values+other.values, m.lines+other.lines; m.isPastLimit() {
		return errTooLarge
	}
	return nil
}

func (m *meter) isPastLimit() bool {
	return m.size > maxSize || m.values > maxValues || m.lines > maxLines || m.lineSize > maxLineSize || m.lineValues > maxLineValues
}
