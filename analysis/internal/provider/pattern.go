package provider

import (
	"slices"
	"strings"
)

// Pattern is a list of alternatives between spaces. In each, one * stands for
// any text.
type Pattern string

// Matches reports whether one of the alternatives is the whole text.
func (p Pattern) Matches(text string) bool {
	for end := 0; end < len(p); end++ {
		start := end
		for end < len(p) && p[end] > ' ' {
			end++
		}
		alternative := string(p[start:end])
		if alternative == "" || alternative[0] != '*' && (text == "" || alternative[0] != text[0]) {
			continue
		}
		prefix, suffix, isOpen := strings.Cut(alternative, "*")
		if rest, starts := strings.CutPrefix(text, prefix); starts && (rest == "" && suffix == "" || isOpen && strings.HasSuffix(rest, suffix)) {
			return true
		}
	}
	return false
}

// Types is embedded in a row of a table, and says which types the row is for.
type Types struct{ Pattern Pattern }

func (t Types) covers(resourceType string) bool { return t.Pattern.Matches(Unversioned(resourceType)) }

// rowsFor returns the rows of a table that are for a type.
func rowsFor[Row interface{ covers(string) bool }](table []Row, resourceType string) (rows []Row) {
	for _, row := range table {
		if row.covers(resourceType) {
			rows = append(rows, row)
		}
	}
	return rows
}

// hasWord reports whether one of the words stands anywhere in a name.
func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(name, word) })
}

// Leaf returns the last name of a dotted path.
func Leaf(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }
