package pane

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAQueryIsFoundWhateverWasTypedBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	word := func(length int) string {
		letters := make([]byte, length)
		for i := range letters {
			letters[i] = "abc"[random.IntN(3)]
		}
		return string(letters)
	}
	index := &Index{}
	for range 50 {
		index.changes = append(index.changes, indexed{text: word(random.IntN(40))})
	}
	query := ""
	for range 500 {
		query = query[:random.IntN(len(query)+1)] + word(random.IntN(3))
		for i, got := range index.starts(query) {
			if text := index.changes[i].text; got != strings.Index(text, query) {
				t.Fatalf("%q starts at %d in %q, want %d", query, got, text, strings.Index(text, query))
			}
		}
	}
}
