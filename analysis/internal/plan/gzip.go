package plan

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// gzipMagic is how gzip's first three bytes read in base64.
const gzipMagic = "H4sI"

// These limits keep a small plan from filling the memory. An expansion is the
// size of what a value holds, over the length of its base64.
const (
	// largestUnpacked bounds what one value holds, with the gzip inside it.
	largestUnpacked = 4 << 20
	// ordinaryExpansion is more than a script reaches, and is always allowed.
	ordinaryExpansion = 10
	// greatestExpansion is never allowed.
	greatestExpansion = 200
	// mostDense bounds the sum of a plan's values that lie between the two.
	mostDense = 16 << 20
)

// Allowance says how far the gzip in one plan is unpacked. It is fixed before
// any value is opened, so that the order of opening them decides nothing.
type Allowance struct {
	// cutoff is the length of base64 from which only the ordinary expansion is
	// allowed, or 0 where all the plan's values fit.
	cutoff int
}

// Allowance measures the plan's gzip, the shortest values first.
func (p *Plan) Allowance() Allowance {
	distinct := map[string]bool{}
	for text := range p.spellings() {
		for encoded := range gzipsIn(text) {
			distinct[encoded] = true
		}
	}
	dense := 0
	for _, encoded := range slices.SortedFunc(maps.Keys(distinct), func(a, b string) int { return cmp.Compare(len(a), len(b)) }) {
		room := Allowance{}.For(encoded)
		whole := room.left
		room.unpackAll(encoded)
		if size := whole - room.left; size >= len(encoded)*ordinaryExpansion {
			dense += size
		}
		if dense > mostDense {
			return Allowance{cutoff: len(encoded)}
		}
	}
	return Allowance{}
}

// spellings yields the JSON of the plan's objects, and its variables' strings.
func (p *Plan) spellings() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, entry := range slices.Concat(p.Resources, p.Drift, p.Outputs, p.Invocations) {
			if before, after := entry.Spelling(); !yield(before) || after != before && !yield(after) {
				return
			}
		}
		for _, stored := range p.State {
			if stored.Address.IsData() && !yield(stored.Spelling()) {
				return
			}
		}
		for _, value := range p.Variables {
			if value.Any(func(item *Value) bool { return !yield(string(item.Text)) }) {
				return
			}
		}
	}
}

// gzipsIn yields the runs of base64 in text that start as gzip does.
func gzipsIn(text string) iter.Seq[string] {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/="
	return func(yield func(string) bool) {
		for at := strings.Index(text, gzipMagic); at >= 0; at = strings.Index(text, gzipMagic) {
			rest := strings.TrimLeft(text[at:], alphabet)
			if !yield(text[at : len(text)-len(rest)]) {
				return
			}
			text = rest
		}
	}
}

// For returns the room that one encoded value has.
func (a Allowance) For(encoded string) *Room {
	expansion := greatestExpansion
	if a.cutoff > 0 && len(encoded) >= a.cutoff {
		expansion = ordinaryExpansion
	}
	return &Room{min(len(encoded)*expansion, largestUnpacked)}
}

// Decode returns the text that base64 holds, gzipped or not.
func (a Allowance) Decode(encoded string) (string, bool) {
	if text, ok := a.For(encoded).Unpack(encoded); ok {
		return text, true
	}
	return DecodeBase64(encoded)
}

// Room is how many more bytes may be unpacked of one value.
type Room struct{ left int }

// Unpack returns the text that Terraform's base64gzip packed into encoded, if
// it did and the text fits.
func (r *Room) Unpack(encoded string) (string, bool) {
	if !strings.HasPrefix(encoded, gzipMagic) {
		return "", false
	}
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	if err != nil {
		return "", false
	}
	limit := min(r.left, len(encoded)*greatestExpansion)
	text, err := io.ReadAll(io.LimitReader(reader, int64(limit)))
	r.left -= len(text)
	if err != nil || len(text) == limit || !utf8.Valid(text) {
		return "", false
	}
	return frozen(text), true
}

// unpackAll takes up the room of a value and of the gzip inside it.
func (r *Room) unpackAll(encoded string) {
	text, _ := r.Unpack(encoded)
	for inner := range gzipsIn(text) {
		r.unpackAll(inner)
	}
}
