package plan

import (
	"bytes"
	"io"
	"strings"
)

// worthReadingAhead is the length of line from which other cores are put to use.
const worthReadingAhead = 1 << 20

// section is a large top-level value that is decoded ahead of the reader, from
// where a search for its key suggests that it starts. The guess is only used if
// the reader meets the key at that very place.
type section struct {
	document
	keyEnd, end int
	err         error
	done        chan struct{}
}

// startAhead starts on the largest sections of a plan that is on one line, as
// Terraform writes it.
func (r *reader) startAhead() {
	line, _, _ := bytes.Cut(r.data, []byte("\n"))
	if len(line) < worthReadingAhead {
		return
	}
	// The state follows the planned values and the changes, and is smaller than those.
	r.ahead = map[string]*section{
		"resource_changes": r.startSection("resource_changes", line, 0),
		"prior_state":      r.startSection("prior_state", line, len(line)/2),
	}
}

func (r *reader) startSection(key string, line []byte, from int) *section {
	s := &section{done: make(chan struct{})}
	go func() {
		defer close(s.done)
		_, rest, _ := bytes.Cut(line[from:], []byte(`"`+key+`":`))
		decoder := newDecoder(bytes.NewBuffer(rest))
		s.err = s.decodeSection(key, decoder, r.options)
		s.keyEnd, s.end = len(line)-len(rest)-len(":"), len(line)-len(rest)+int(decoder.InputOffset())
	}()
	return s
}

// jumpOver takes the value of the key just read from those decoded ahead, if it
// is there, and goes on behind it.
func (r *reader) jumpOver(key string) bool {
	s := r.ahead[key]
	if s == nil {
		return false
	}
	if <-s.done; s.err != nil || s.keyEnd != r.offset() {
		return false
	}
	if key == "prior_state" {
		r.state = s.state
	} else {
		r.resources = s.resources
	}
	// A decoder cannot seek, so a new one is led to the same state.
	const lead = `{"":[]`
	r.decoder = newDecoder(io.MultiReader(strings.NewReader(lead), bytes.NewReader(r.data[s.end:])))
	for r.decoder.InputOffset() < int64(len(lead)) {
		_, _ = r.decoder.ReadToken()
	}
	r.base, r.hasJumped = s.end-len(lead), true
	return true
}

// finishAhead waits for the guesses that were not used, which still read the data.
func (r *reader) finishAhead() {
	for _, s := range r.ahead {
		<-s.done
	}
}
