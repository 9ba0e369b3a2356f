package bundle

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"sync/atomic"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/klauspost/compress/gzip"

	"planreview/analysis/internal/parallel"
)

// linesPerMember is fixed, so that the number of processors does not show in the bytes.
const linesPerMember = 128

// writer encodes and packs lines on all processors. A gzip file may consist of several
// members, which read as one text.
type writer struct {
	to      io.Writer
	options json.Options
	lines   []func(*jsontext.Encoder) error
}

// addLine adds a line, which is made when it is written.
func addLine[Line any](w *writer, line func() Line) {
	w.lines = append(w.lines, func(e *jsontext.Encoder) error { return json.MarshalEncode(e, line()) })
}

func addLines[Item, Line any](w *writer, items []Item, line func(Item) Line) {
	for _, item := range items {
		addLine(w, func() Line { return line(item) })
	}
}

// member is some lines, packed.
type member struct {
	packed []byte
	size   meter
	err    error
}

// packer is the memory in which one member after another is made.
type packer struct {
	packed  bytes.Buffer
	archive *gzip.Writer
}

// write writes nothing unless the whole bundle is within the limits.
func (w *writer) write() error {
	shares := slices.Collect(slices.Chunk(w.lines, linesPerMember))
	members := make([]member, len(shares))
	var size atomic.Int64
	parallel.With(len(shares), func(p *packer, i int) {
		if members[i].err = errTooLarge; size.Load() <= maxSize {
			members[i] = p.pack(shares[i], w.options)
			size.Add(int64(members[i].size.size))
		}
	})
	var whole meter
	for _, m := range members {
		if err := cmp.Or(m.err, whole.add(m.size)); err != nil {
			return err
		}
	}
	for _, m := range members {
		if _, err := w.to.Write(m.packed); err != nil {
			return err
		}
	}
	return nil
}

func (p *packer) pack(lines []func(*jsontext.Encoder) error, options json.Options) (m member) {
	if p.packed.Reset(); p.archive == nil {
		p.archive, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	}
	p.archive.Reset(&p.packed)
	p.archive.Name = gzipName
	encoder := jsontext.NewEncoder(io.MultiWriter(&m.size, p.archive), options)
	for _, encode := range lines {
		if m.err = encode(encoder); m.err != nil {
			return m
		}
	}
	m.err = p.archive.Close()
	m.packed = bytes.Clone(p.packed.Bytes())
	return m
}
