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
)

// decode returns the text that base64 holds, gzipped or not.
func decode(encoded string) (string, bool) {
	if text, ok := plan.DecodeBase64Gzip(encoded); ok {
		return text, true
	}
	return plan.DecodeBase64(encoded)
}

func isEncoded(text string) bool {
	_, ok := decode(text)
	return ok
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

func isBase64(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || '/' <= b && b <= '9' || b == '+'
}
