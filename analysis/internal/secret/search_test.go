package secret

import (
	"encoding/base64"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/plan"
)

func randomText(random *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range random.IntN(most) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

func TestNamesAreFoundAsTheirGrammarHasThem(t *testing.T) {
	grammar := regexp.MustCompile(`((?:checksum/)?[\w.-]+)(?:["']?\]?[ \t]*=>?[ \t]*|["'][ \t]*:[ \t]*|:[ \t]+)|(--[\w-]+)[ \t]+|<([\w-]+)>`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		line := randomText(random, 14, "a", "b_1", ".", "-", "--", "checksum", "/", " ", "\t", "=", ">", "<", ":", `"`, "'", "]", "é", "\n")
		var want, got []int
		for _, match := range grammar.FindAllStringSubmatchIndex(line, -1) {
			want = append(want, groupsOf(match)[0].Start, groupsOf(match)[0].End, match[1])
		}
		for name, end := nextName(line, 0); end > 0; name, end = nextName(line, end) {
			got = append(got, name.Start, name.End, end)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", line, got, want)
		}
	}
}

func TestAPlacedPasswordHasOneOfItsSigns(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 20_000 {
		text := randomText(random, 8, "://u:p", "@", "u:p@tcp(", "Authorization:", " ", "Basic", "token", "Bearer", "abcdefghijklmnopq", "curl", "mysql", "login", " -u", " --user", " -p", " u:p")
		if got, want := placedPasswords(text), matchedRanges(text, placedPassword); !slices.Equal(got, want) {
			t.Fatalf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestASecretOfAnyLengthIsFoundAnywhereInBase64(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 300 {
		secret := "k" + randomText(random, 700, "a", "~", "?", ">", "9", "ÿ") + "3x9Kq2vZ"
		spellings := NewSpellings()
		spellings.Add(secret)
		x := newIndex(spellings.patterns, plan.Allowance{})
		for before := range 4 {
			for _, alphabet := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
				text := alphabet.EncodeToString([]byte("\x01\x02\x03"[:before] + secret + "\x04\x05\x06"))
				found := x.findPlain(text)
				if len(found) != 1 || found[0].Start > (before*8+5)/6 || found[0].End < (before+len(secret))*8/6 {
					t.Fatalf("%q after %d bytes: found %v in %s", secret, before, found, text)
				}
			}
		}
	}
}
