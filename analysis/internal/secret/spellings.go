package secret

import (
	"iter"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis/internal/plan"
)

// largestSpelledOut bounds the secrets that are sought in every spelling. A
// larger one is sought as it is and as JSON, also within decoded base64.
const largestSpelledOut = 64 << 10

// Spellings gathers every way in which the secrets may be written.
type Spellings struct {
	patterns patterns
	known    map[string]bool
	// read holds the texts that were searched for secrets, and whether as marked ones.
	read map[string]bool
	// plain holds the values that a provider marks although they are no secrets.
	plain map[string]bool
	// summed holds the texts whose checksums are secret.
	summed    []string
	allowance plan.Allowance
	// whole is set on a part, and holds what was known when the part was started.
	whole *Spellings
}

// part returns a collection that can be filled beside others, and then be merged into s.
func (s *Spellings) part() *Spellings {
	part := newSpellings(s.allowance)
	part.whole = s
	return part
}

func (s *Spellings) merge(part *Spellings) {
	s.patterns, s.summed = append(s.patterns, part.patterns...), append(s.summed, part.summed...)
	maps.Copy(s.known, part.known)
	maps.Copy(s.plain, part.plain)
	for text, isMarked := range part.read {
		s.read[text] = s.read[text] || isMarked
	}
}

func (s *Spellings) isKnown(secret string) bool {
	return s.known[secret] || s.whole != nil && s.whole.known[secret]
}

func (s *Spellings) isPlain(text string) bool {
	return s.plain[text] || s.whole != nil && s.whole.plain[text]
}

func newSpellings(allowance plan.Allowance) *Spellings {
	return &Spellings{known: map[string]bool{}, read: map[string]bool{}, plain: map[string]bool{}, allowance: allowance}
}

// NewSpellings returns an empty collection.
func NewSpellings() *Spellings { return newSpellings(plan.Allowance{}) }

// ReadWithin sets how much may be unpacked of the values that are read next.
func (s *Spellings) ReadWithin(allowance plan.Allowance) { s.allowance = allowance }

// Decode returns the text that base64 holds, gzipped or not.
func (s *Spellings) Decode(text string) (string, bool) { return s.allowance.Decode(text) }

// Search returns a test for whether a text holds one of the spellings as it is.
// Nothing may be added afterwards.
func (s *Spellings) Search() func(plan.Text) bool {
	x := newIndex(s.patterns, s.allowance)
	return func(text plan.Text) bool { return x.findPlain(string(text)) != nil }
}

// Add adds a secret and its checksums, and reports whether it is a new one.
func (s *Spellings) Add(secret string) bool {
	isNew := !s.isKnown(secret)
	s.known[secret] = true
	trimmed := strings.TrimSpace(secret)
	if !isNew || trimmed == "" {
		return false
	}
	s.summed = append(s.summed, secret)
	s.addEscaped(secret)
	if trimmed != secret {
		s.addEscaped(trimmed)
	}
	return true
}

// addWord adds a secret that is also an everyday word. It is not sought at the
// start of a longer word, where covering it would only tell what it is.
func (s *Spellings) addWord(secret string) {
	s.summed = append(s.summed, secret)
	var word Spellings
	word.addEscaped(secret)
	for _, p := range slices.Concat(word.patterns...) {
		p.endsWord = !p.inBase64 && p.text == secret
		s.patterns.add(p)
	}
}

// isUnread notes that text is being searched, and reports whether that can find
// anything new.
func (s *Spellings) isUnread(text string, isMarked bool) bool {
	wasMarked, wasRead := s.read[text]
	if !wasRead && s.whole != nil {
		wasMarked, wasRead = s.whole.read[text]
	}
	s.read[text] = wasMarked || isMarked
	return !wasRead || isMarked && !wasMarked
}

// addBehind adds a secret that is only sought where it follows lead.
func (s *Spellings) addBehind(lead, secret string) {
	for range 3 {
		if text := lead + secret; len(text) >= shortest && len(text) <= longestPattern {
			s.patterns.add(pattern{text: text, lead: uint16(len(lead))})
		}
		lead, secret = htmlEscaped(jsonEscaped(lead)), htmlEscaped(jsonEscaped(secret))
	}
}

// AddLine adds one line of a secret.
func (s *Spellings) AddLine(line, secret string) {
	if len(secret) <= largestSpelledOut {
		s.addEscaped(line)
	} else if utf8.RuneCountInString(line) >= shortest {
		s.addPieces(line)
	}
}

func (s *Spellings) addEscaped(secret string) {
	if utf8.RuneCountInString(secret) < shortest {
		return
	}
	if len(secret) > largestSpelledOut {
		s.addPieces(secret)
		s.addPieces(htmlEscaped(jsonEscaped(secret)))
		return
	}
	s.addEncoded(secret)
	if !strings.ContainsFunc(secret, mayBeEscaped) {
		return
	}
	inJSON := jsonEscaped(secret)
	inTerraformJSON := htmlEscaped(inJSON)
	twice := jsonEscaped(inJSON)
	all := [...]string{
		secret, inJSON, inTerraformJSON, twice, twice,
		url.QueryEscape(secret), url.PathEscape(secret), strings.ReplaceAll(secret, "'", "''"),
	}
	if inTerraformJSON != inJSON {
		all[4] = jsonEscaped(inTerraformJSON)
	}
	for i, spelling := range all[1:] {
		if !slices.Contains(all[:i+1], spelling) {
			s.addEncoded(spelling)
		}
	}
}

func mayBeEscaped(r rune) bool {
	return r >= utf8.RuneSelf || r == '/' || r == '+' || !isBase64(byte(r)) && !strings.ContainsRune("-_.", r)
}

func jsonEscaped(text string) string {
	// The only error is invalid UTF-8, which comes back replaced.
	quoted, _ := jsontext.AppendQuote(make([]byte, 0, 512), text)
	return string(quoted[1 : len(quoted)-1])
}

// htmlEscaped escapes what Terraform's jsonencode does beyond the standard.
func htmlEscaped(text string) string {
	for _, pair := range [][2]string{{"<", `\u003c`}, {">", `\u003e`}, {"&", `\u0026`}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	return text
}

// addEncoded adds text, and its base64 at each of the three alignments, without
// the characters that also depend on what stands beside it.
func (s *Spellings) addEncoded(text string) {
	s.addPieces(text)
	for offset := range 3 {
		start, end := (offset*8+5)/6, (offset+len(text))*8/6
		for at, length := range pieces(end - start) {
			piece := base64Piece{uint8(offset), uint16(length), uint32(start + at)}
			s.patterns.add(pattern{text: text, inBase64: true, piece: piece})
		}
	}
}

func (s *Spellings) addPieces(text string) {
	for at, length := range pieces(len(text)) {
		s.patterns.add(pattern{text: text[at : at+length]})
	}
}

// pieces yields the start and the length of the patterns that cover a text. The last one overlaps.
func pieces(size int) iter.Seq2[int, int] {
	return func(yield func(at, length int) bool) {
		for at := 0; at+longestPattern < size; at += longestPattern {
			if !yield(at, longestPattern) {
				return
			}
		}
		yield(max(0, size-longestPattern), min(size, longestPattern))
	}
}
