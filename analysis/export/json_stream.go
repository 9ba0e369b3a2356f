package export

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"runtime"
	"slices"

	"planreview/analysis/internal/parallel"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// objectWriter writes the top-level object a member at a time, so that a large
// plan's export is never in memory. It keeps the first error.
type objectWriter struct {
	out     io.Writer
	started bool
	err     error
}

func (o *objectWriter) write(text []byte) {
	_, err := o.out.Write(text)
	o.err = cmp.Or(o.err, err)
}

func (o *objectWriter) writeKey(key string) {
	before := ','
	if !o.started {
		before, o.started = '{', true
	}
	o.write(fmt.Appendf(nil, "%c\n  %q: ", before, key))
}

func (o *objectWriter) close() error {
	o.write([]byte("\n}\n"))
	return o.err
}

func jsonOptions() json.Options {
	return json.JoinOptions(json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

func writeMember[Value any](o *objectWriter, key string, value Value) {
	o.writeKey(key)
	text, err := json.Marshal(value, jsonOptions())
	o.err = cmp.Or(o.err, err)
	o.write(text)
}

// recordsPerBatch is enough to be worth a core, and little enough to stay in its cache.
const recordsPerBatch = 512

// writeList writes a record for each item, one on a line, using all cores.
func writeList[Item, Record any](o *objectWriter, key string, items []Item, record func(Item) Record) {
	o.writeKey(key)
	if len(items) == 0 {
		o.write([]byte("[]"))
		return
	}
	batches := make([]batch, runtime.GOMAXPROCS(0))
	opening := byte('[')
	for round := range slices.Chunk(items, recordsPerBatch*len(batches)) {
		shares := slices.Collect(slices.Chunk(round, recordsPerBatch))
		parallel.Each(len(shares), func(i int) { fill(&batches[i], shares[i], record) })
		for i := range shares {
			text := batches[i].text.Bytes()
			text[0], opening = opening, ','
			o.err = cmp.Or(o.err, batches[i].err)
			o.write(text)
		}
	}
	o.write([]byte("\n  ]"))
}

// batch holds encoded records, each after a comma.
type batch struct {
	text bytes.Buffer
	err  error
}

func fill[Item, Record any](b *batch, items []Item, record func(Item) Record) {
	b.text.Reset()
	options, current := jsonOptions(), new(Record)
	for _, item := range items {
		*current = record(item)
		b.text.WriteString(",\n    ")
		b.err = cmp.Or(b.err, json.MarshalWrite(&b.text, current, options))
	}
}
