package input

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"

	"planreview/analysis/internal/plan"
)

const space = " \t\r\n"

var (
	// planStart finds a plan behind a log's prefix, such as a timestamp.
	planStart = regexp.MustCompile(`\{\s*"(plan_)?format_version"\s*:`)
	// planPiece gives away what is left of a plan whose start was lost.
	planPiece = regexp.MustCompile(`"(format_version|planned_values|resource_changes|after_unknown|root_module|applyable|errored)"\s*:`)
	// wrapperEcho starts a line on which setup-terraform's wrapper repeats the output.
	wrapperEcho = regexp.MustCompile(`^(\S+ )?(::debug::|::set-output |##\[debug\])`)
	// arrayStart tells JSON from a log line such as "[command]terraform show".
	arrayStart = regexp.MustCompile(`^\[\s*([\][{"]|-?\d[\d.,\s]*\]\s*$)`)
)

// splitter walks a text that holds JSON documents and log lines in any order.
// It reads a document's bytes once, as it decodes them.
type splitter struct {
	text []byte
	// at is the start of what is being read.
	at    int
	plans []Found
	log   log
}

// split stops at the first thing that should have been a plan, and is not.
func (s *splitter) split() *nearMiss {
	for {
		from := s.at
		s.at = len(s.text) - len(bytes.TrimLeft(s.text[s.at:], space))
		if s.at == len(s.text) {
			return nil
		}
		read := s.readLine
		if s.opensDocument(from) {
			read = s.readDocument
		}
		if miss := read(); miss != nil {
			return miss
		}
	}
}

// opensDocument passes over an indented brace after text, since Terraform's
// warnings quote code. The last thing that was read ended at from.
func (s *splitter) opensDocument(from int) bool {
	if from == 0 && arrayStart.Match(s.text[s.at:]) {
		return true
	}
	return s.text[s.at] == '{' && (from == 0 || s.text[s.at-1] == '\n' || s.text[from-1] == '}')
}

func (s *splitter) readDocument() *nearMiss {
	rest := s.text[s.at:]
	p, length, err := plan.Decode(rest)
	other, isOther := errors.AsType[*plan.NotAPlanError](err)
	switch {
	case err == nil:
		s.plans = append(s.plans, Found{Plan: p, json: rest[:length]})
	case isOther && hasAll(other.Keys, "level", "msg"):
		s.log.readRecord(rest[:length], s.line)
	default:
		return s.explain(err)
	}
	s.at += length
	return nil
}

func (s *splitter) readLine() *nearMiss {
	line, _, _ := bytes.Cut(s.text[s.at:], []byte("\n"))
	if bytes.Contains(line, []byte(`":`)) && !wrapperEcho.Match(line) {
		if start := planStart.FindIndex(line); start != nil && !planPiece.Match(line[:start[0]]) {
			s.at += start[0]
			return s.readDocument()
		}
		if planPiece.Match(line) {
			return &nearMiss{"is a piece of a plan whose start is missing", saveAgain}
		}
	}
	s.log.readText(line, s.line)
	s.at = min(s.at+len(line)+1, len(s.text))
	return nil
}

func (s *splitter) line() int { return lineAt(s.text, s.at) }

// place names the document being read.
func (s *splitter) place(name string) string {
	if len(bytes.TrimLeft(s.text[:s.at], space)) == 0 {
		return name
	}
	return fmt.Sprintf("%s, line %d,", name, s.line())
}
