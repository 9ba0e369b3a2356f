package secret

import (
	"iter"
	"strings"

	"planreview/analysis/internal/plan"
)

const (
	// shortestBlob is a little less than the shortest secret, encoded twice.
	shortestBlob = 16
	// narrowestWrap is the least width at which encoders break base64 into lines.
	narrowestWrap = 60
	// deepestEncoding is how many layers of base64 or gzip are looked through.
	deepestEncoding = 3
)

// layer is how deep in encodings a text lies. Its zero value is the surface.
type layer struct {
	depth int
	// room is shared by all the layers of one blob.
	room *plan.Room
}

func (l layer) isDeepest() bool { return l.depth == deepestEncoding }

// below returns the layer of what a blob holds.
func (l layer) below(blob string, allowance plan.Allowance) layer {
	if l.room == nil {
		l.room = allowance.For(blob)
	}
	return layer{l.depth + 1, l.room}
}

// unwrapped takes the line breaks out of a blob.
func unwrapped(blob string) string {
	if !strings.Contains(blob, "\n") {
		return blob
	}
	return strings.Join(strings.Fields(blob), "")
}

// blobs yields the runs of base64 in text, with their padding. A run goes on
// over a line break where its line is as long as encoders make them.
func blobs(text string) iter.Seq[Range] {
	return func(yield func(Range) bool) {
		for start := 0; start+shortestBlob <= len(text); {
			end := blobEnd(text, start)
			if end-start >= shortestBlob && !yield(Range{start, end}) {
				return
			}
			start = max(end, start+1)
		}
	}
}

func blobEnd(text string, at int) int {
	for {
		line := at
		for at < len(text) && isBase64(text[at]) {
			at++
		}
		if at-line < narrowestWrap {
			break
		}
		next := len(text) - len(strings.TrimLeft(text[at:], " \t\r\n"))
		if !strings.Contains(text[at:next], "\n") || !startsWithBase64Line(text[next:]) {
			break
		}
		at = next
	}
	for at < len(text) && text[at] == '=' {
		at++
	}
	return at
}

func startsWithBase64Line(text string) bool {
	n := 0
	for n < len(text) && (isBase64(text[n]) || text[n] == '=') {
		n++
	}
	return n > 0 && n%4 == 0 && (n == len(text) || text[n] == '\n' || text[n] == '\r')
}
