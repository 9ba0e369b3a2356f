package secret

import (
	"math/bits"

	"planreview/analysis/internal/plan"
)

const (
	// shortest is the length from which a secret is sought in other text.
	shortest = 8
	// longestPattern bounds the work at each byte of a text. A longer secret is
	// sought in pieces, which also finds a copy that was cut short.
	longestPattern = 256
	// filterBitsEach keeps the filter's false hits below one in a hundred.
	filterBitsEach = 128
)

// index finds any number of patterns in one pass over a text. A bit filter on
// each eight bytes rules out nearly every position; the rest are looked up in
// the patterns that start with those bytes.
type index struct {
	buckets map[head]*bucket
	filter  []uint64
	shift   int
	// sums is nil until all secrets are known, and where there are none.
	sums      checksums
	allowance plan.Allowance
}

func newIndex(all patterns, allowance plan.Allowance) index {
	x := index{allowance: allowance}
	x.add(all)
	return x
}

// add must not run beside a search, in this index or a copy of it.
func (x *index) add(all patterns) {
	put := func(start head, p *pattern) {
		if x.buckets == nil {
			x.buckets = map[head]*bucket{}
		}
		b := x.buckets[start]
		if b == nil {
			b = new(bucket)
			x.buckets[start] = b
		}
		*b = bucket{members: append(b.members, p)}
	}
	for _, block := range all {
		for i := range block {
			p := &block[i]
			standard, inURL := p.heads()
			if put(standard, p); inURL != standard {
				put(inURL, p)
			}
		}
	}
	if x.buckets == nil {
		return
	}
	size := bits.Len(uint(max(len(x.buckets), filterBitsEach) * filterBitsEach))
	x.filter, x.shift = make([]uint64, 1<<size/64), 64-size
	for start := range x.buckets {
		slot := x.slot(start)
		x.filter[slot/64] |= 1 << (slot % 64)
	}
}

func (x *index) slot(start head) uint64 { return uint64(start) * 0x9e3779b97f4a7c15 >> (x.shift & 63) }

// find returns the ranges that hold a pattern, also under layers of encoding.
func (x *index) find(text string, within layer) []Range {
	if len(text) < shortest || x.buckets == nil && x.sums == nil {
		return nil
	}
	if x.sums != nil && x.sums.hasBase64(text) {
		return []Range{{0, len(text)}}
	}
	found := x.findPlain(text)
	if within.isDeepest() || len(text) < shortestBlob {
		return found
	}
	plain := len(found)
	for blob := range blobs(text) {
		run := text[blob.Start:blob.End]
		if x.hidesIn(run, within) || x.sums != nil && x.sums.hasBase64(run) {
			found = append(found, blob)
		} else if x.sums != nil {
			found = x.sums.appendHex(found, text, blob)
		}
	}
	if len(found) > plain {
		return merge(found)
	}
	return found
}

// hidesIn reports whether a run of base64 holds a secret that no pattern shows:
// one that is compressed, encoded twice, or cut by a line break.
func (x *index) hidesIn(blob string, within layer) bool {
	joined := unwrapped(blob)
	inner := within.below(joined, x.allowance)
	if text, ok := inner.room.Unpack(joined); ok {
		return x.find(text, inner) != nil
	}
	if len(joined) < len(blob) && x.findPlain(joined) != nil {
		return true
	}
	if len(joined)%4 != 0 {
		return false
	}
	text, ok := plan.DecodeBase64(joined)
	return ok && len(x.find(text, inner)) > len(x.findPlain(blob))
}

func (x *index) findPlain(text string) []Range {
	if x.buckets == nil {
		return nil
	}
	var found []Range
	for at := 0; at+shortest <= len(text); at++ {
		if slot := x.slot(headOf(text[at:])); x.filter[slot/64]&(1<<(slot%64)) == 0 {
			continue
		}
		p, ok := x.longestMatch(text[at:])
		if !ok {
			continue
		}
		r := Range{at + int(p.lead), at + len(p.text)}
		if p.inBase64 && r.Start > 0 && isBase64(text[r.Start-1]) {
			r.Start--
		}
		if p.inBase64 && r.End < len(text) && isBase64(text[r.End]) {
			r.End++
		}
		found = extend(found, r)
		// Two whole pieces in a row cover all that could start within the first.
		if len(p.text) == longestPattern {
			if next, _ := x.longestPrefix(text[at+longestPattern:]); len(next.text) == longestPattern {
				at += longestPattern - 1
			}
		}
	}
	return found
}

// longestMatch passes over a word that is only the start of a longer one.
func (x *index) longestMatch(text string) (pattern, bool) {
	p, ok := x.longestPrefix(text)
	for ok && p.endsWord && len(text) > len(p.text) && isNamePart(text[len(p.text)]) && text[len(p.text)] != '-' {
		p, ok = x.longestPrefix(text[:len(p.text)-1])
	}
	return p, ok
}

// longestPrefix returns the longest pattern that text starts with.
func (x *index) longestPrefix(text string) (pattern, bool) {
	if len(text) < shortest || x.buckets[headOf(text)] == nil {
		return pattern{}, false
	}
	return x.buckets[headOf(text)].longestPrefix(text)
}
