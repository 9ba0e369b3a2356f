package against

import (
	"regexp"
	"strings"

	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/plan"
)

// vocabulary holds the words by which two environments call the same things. Its
// words are in lower case. Two plans of one environment have none.
type vocabulary struct {
	// here lists, under its first word, each phrase of the other plan with ours for it.
	here map[string][]phrasePair
	// common holds the words that landmarks have on both sides, and foreign those
	// that name the other environment in several.
	common  map[string]bool
	foreign map[string]int
	known   map[string]bool
}

type phrasePair struct{ there, here []string }

func newVocabulary() *vocabulary {
	return &vocabulary{here: map[string][]phrasePair{}, common: map[string]bool{}, foreign: map[string]int{}, known: map[string]bool{}}
}

var region = regexp.MustCompile(`^(?:[a-z]{2}(?:-gov)?-(?:north|south|east|west|central)[a-z]*-\d|[a-z]+-(?:north|south|east|west|central)[a-z]*\d+)`)

// wordsOf cuts a text into runs of letters and digits, regions, and single other bytes.
func wordsOf(text plan.Text) (words []string) {
	for rest := string(text); rest != ""; {
		end := 0
		for end < len(rest) && isWordByte(rest[end]) {
			end++
		}
		if end+2 < len(rest) && rest[end] == '-' && strings.ContainsRune("nsewcg", rune(rest[end+1])) {
			end = max(end, len(region.FindString(rest)))
		}
		end = max(end, 1)
		words, rest = append(words, rest[:end]), rest[end:]
	}
	return words
}

func isWordByte(b byte) bool {
	return 'a' <= b|0x20 && b|0x20 <= 'z' || '0' <= b && b <= '9' || b >= 0x80
}

// learn takes two texts for one name.
func (v *vocabulary) learn(there, here plan.Text) {
	if there == "" || here == "" {
		return
	}
	a, b := wordsOf(there.Lower()), wordsOf(here.Lower())
	var gone, fresh []string
	flush := func() {
		v.add(gone, fresh)
		gone, fresh = nil, nil
	}
	// Words stand at the same places, unless one name has more of them.
	pairs := make([]delta.Pair, 0, len(a))
	for i := 0; i < len(a) && len(a) == len(b); i++ {
		pairs = append(pairs, delta.Pair{From: i, To: i})
	}
	if len(a) != len(b) {
		pairs = delta.Align(a, b)
		v.add(a, b)
	}
	for _, pair := range pairs {
		if pair.IsKept() && a[pair.From] == b[pair.To] {
			flush()
			v.common[a[pair.From]] = true
			continue
		}
		if pair.From != delta.None {
			gone = append(gone, a[pair.From])
		}
		if pair.To != delta.None {
			fresh = append(fresh, b[pair.To])
		}
	}
	flush()
	if len(a) == len(b) && len(a) > 1 && there != here && !v.equates(there, here) {
		v.add(a, b)
	}
}

// add leaves out what could as well be a setting: a small number, or a letter or two.
func (v *vocabulary) add(there, here []string) {
	isName := func(words []string) bool {
		const shortestID = 6
		text := strings.Join(words, "")
		return len(text) >= shortestID || len(text) >= 2 && strings.Trim(text, "0123456789.") != ""
	}
	if !isName(there) || !isName(here) {
		return
	}
	if len(there) == 1 {
		v.foreign[there[0]]++
	}
	if key := strings.Join(there, "") + "\x00" + strings.Join(here, ""); !v.known[key] && len(v.here[there[0]]) < mostMeanings {
		v.known[key], v.here[there[0]] = true, append(v.here[there[0]], phrasePair{there, here})
	}
}

// mostMeanings bounds the phrases that are tried at one word.
const mostMeanings = 64

// equates reports whether two texts are the same, apart from the environments' own
// names. A name of the other environment in ours is a difference, though both have it.
func (v *vocabulary) equates(there, here plan.Text) bool {
	if len(v.here) == 0 {
		return there == here
	}
	a, b := wordsOf(there), wordsOf(here)
	for len(a) > 0 && len(b) > 0 {
		word := strings.ToLower(a[0])
		longest := phrasePair{}
		for _, pair := range v.here[word] {
			if len(pair.there) > len(longest.there) && startsWith(a, pair.there) && startsWith(b, pair.here) {
				longest = pair
			}
		}
		switch {
		case longest.there != nil:
			a, b = a[len(longest.there):], b[len(longest.here):]
		case a[0] == b[0] && (v.foreign[word] < 2 || v.common[word]):
			a, b = a[1:], b[1:]
		default:
			return false
		}
	}
	return len(a)+len(b) == 0
}

func startsWith(words, phrase []string) bool {
	for i, word := range phrase {
		if i >= len(words) || !strings.EqualFold(words[i], word) {
			return false
		}
	}
	return true
}

// translate writes an address of the other plan in our words.
func (v *vocabulary) translate(address string) string {
	if len(v.here) == 0 {
		return address
	}
	var translated strings.Builder
	for _, word := range wordsOf(plan.Text(address)) {
		if pairs := v.here[strings.ToLower(word)]; len(pairs) > 0 && len(pairs[0].there) == 1 && !v.common[pairs[0].there[0]] {
			word = strings.Join(pairs[0].here, "")
		}
		translated.WriteString(word)
	}
	return translated.String()
}
