package secret

import (
	"encoding/base64"
	"encoding/binary"
	"slices"
	"strings"
	"sync"
)

// pattern is one spelling of a secret.
type pattern struct {
	text string
	// lead counts the bytes at the start that only find the secret, and are shown.
	lead uint16
	// inBase64 means that the characters on either side hold bits of the secret.
	inBase64 bool
	// endsWord means that the text is no secret where a name goes on behind it.
	endsWord bool
	// piece is set where the pattern is not text itself, but a piece of its base64.
	piece base64Piece
}

// patterns is a list in blocks, so that a long one is never copied and its elements stay in place.
type patterns [][]pattern

func (all *patterns) add(p pattern) {
	last := len(*all) - 1
	if last < 0 || len((*all)[last]) == cap((*all)[last]) {
		*all, last = append(*all, make([]pattern, 0, 16<<min(last+1, 6))), last+1
	}
	(*all)[last] = append((*all)[last], p)
}

// base64Piece is a range of characters in the base64 of a text that follows so many other bytes.
// Most of a secret's spellings are such pieces, and hardly any is ever needed in full.
type base64Piece struct {
	offset   uint8
	length   uint16
	position uint32
}

// appendTo appends the first so many characters of the piece.
func (b base64Piece) appendTo(out []byte, text string, length int) []byte {
	start, end := int(b.position)/4*3, (int(b.position)+length+3)/4*3
	room := make([]byte, end-start)
	skipped := int(b.offset)
	copy(room[max(0, skipped-start):], text[max(0, start-skipped):min(len(text), end-skipped)])
	at := len(out)
	out = base64.RawStdEncoding.AppendEncode(out, room)
	return append(out[:at], out[at+int(b.position)%4:][:length]...)
}

// forURLs turns base64 into its other alphabet, in place.
func forURLs(encoded []byte) (differs bool) {
	for i, b := range encoded {
		switch b {
		case '+':
			encoded[i], differs = '-', true
		case '/':
			encoded[i], differs = '_', true
		}
	}
	return differs
}

// head is the first eight bytes of a text.
type head uint64

func headOf(text string) head {
	_ = text[7] // One bounds check lets the compiler make this a single load.
	return head(text[0]) | head(text[1])<<8 | head(text[2])<<16 | head(text[3])<<24 |
		head(text[4])<<32 | head(text[5])<<40 | head(text[6])<<48 | head(text[7])<<56
}

// heads returns how the pattern starts. The two differ for base64 whose alphabets do.
func (p *pattern) heads() (standard, inURL head) {
	if p.piece.length == 0 {
		return headOf(p.text), headOf(p.text)
	}
	var room [2 * shortest]byte
	start := p.piece.appendTo(room[:0], p.text, shortest)
	standard = head(binary.LittleEndian.Uint64(start))
	forURLs(start)
	return standard, head(binary.LittleEndian.Uint64(start))
}

// bucket holds the patterns that start alike.
type bucket struct {
	members []*pattern
	ready   sync.Once
	spelled []pattern
}

// sorted spells the patterns out and orders them, when a text first starts as they do.
func (b *bucket) sorted() []pattern {
	b.ready.Do(func() {
		all := make([]pattern, 0, len(b.members))
		for _, p := range b.members {
			if p.piece.length == 0 {
				all = append(all, *p)
				continue
			}
			encoded := p.piece.appendTo(nil, p.text, int(p.piece.length))
			if all = append(all, pattern{text: string(encoded), inBase64: true}); forURLs(encoded) {
				all = append(all, pattern{text: string(encoded), inBase64: true})
			}
		}
		slices.SortFunc(all, func(a, b pattern) int { return strings.Compare(a.text, b.text) })
		distinct := all[:1]
		for _, p := range all[1:] {
			if last := &distinct[len(distinct)-1]; last.text == p.text {
				last.inBase64, last.endsWord, last.lead = last.inBase64 || p.inBase64, last.endsWord && p.endsWord, min(last.lead, p.lead)
			} else {
				distinct = append(distinct, p)
			}
		}
		b.spelled = distinct
	})
	return b.spelled
}

// longestPrefix returns the longest pattern that text starts with.
func (b *bucket) longestPrefix(text string) (pattern, bool) {
	sorted := b.sorted()
	for text = text[:min(len(text), longestPattern)]; len(text) >= shortest; {
		at, exact := slices.BinarySearchFunc(sorted, text, func(p pattern, text string) int {
			return strings.Compare(p.text, text)
		})
		if exact {
			return sorted[at], true
		}
		if at == 0 {
			break
		}
		// Whatever pattern text starts with, the one just before it does too.
		previous, same := sorted[at-1].text, 0
		for same < len(previous) && same < len(text) && previous[same] == text[same] {
			same++
		}
		text = text[:same]
	}
	return pattern{}, false
}
