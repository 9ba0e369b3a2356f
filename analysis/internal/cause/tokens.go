package cause

import (
	"iter"
	"slices"
	"strings"
)

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWordByte(b byte) bool { return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'z' || b >= 0x80 }

// continuesToken reports whether text[i] is part of a token. A dot between
// digits is, so that versions and IP addresses stay whole.
func continuesToken(text string, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	return isWordByte(text[i]) || text[i] == '.' && i > 0 && i+1 < len(text) && isDigit(text[i-1]) && isDigit(text[i+1])
}

// tokens yields the runs of letters and digits in text.
func tokens(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for start := 0; start < len(text); start++ {
			end := start
			for continuesToken(text, end) {
				end++
			}
			if end > start && !yield(text[start:end]) {
				return
			}
			start = end
		}
	}
}

// longestToken returns the part of value by which it is best looked up.
func longestToken(value string) string {
	longest := ""
	for token := range tokens(value) {
		if len(token) >= len(longest) {
			longest = token
		}
	}
	return longest
}

// holds reports whether value stands in one of the texts as whole tokens.
func holds(texts []string, value string) bool {
	return value != "" && slices.ContainsFunc(texts, func(text string) bool {
		for from := 0; ; from++ {
			at := strings.Index(text[from:], value)
			if at < 0 {
				return false
			}
			from += at
			if startsWhole(text, from) && endsWhole(text, from, from+len(value)) {
				return true
			}
		}
	})
}

// startsWhole reports whether a token starts at i, but for a version's "v".
func startsWhole(text string, i int) bool {
	if i > 0 && text[i-1] == 'v' && isDigit(text[i]) {
		i--
	}
	return !continuesToken(text, i-1) || !continuesToken(text, i)
}

// endsWhole reports whether a token ends with text[start:end], but for a
// number's unit, as in "60m" or "512Mi".
func endsWhole(text string, start, end int) bool {
	if strings.Trim(text[start:end], "0123456789.") == "" {
		for unit := 0; unit < len("min") && continuesToken(text, end) && text[end] > '9'; unit++ {
			end++
		}
	}
	return !continuesToken(text, end-1) || !continuesToken(text, end)
}

func isBoolean(text string) bool { return text == "true" || text == "false" }

// isDistinctive reports whether a value is unlikely to turn up twice by chance.
func isDistinctive(value string) bool {
	switch strings.ToLower(value) {
	case "true", "false", "null", "none", "enabled", "disabled", "default", "allow", "deny":
		return false
	}
	return len(value) >= 4
}

// isIdentifying reports whether a value looks like an id, an address or a
// compound name, rather than like a word.
func isIdentifying(value string) bool {
	return len(value) >= 6 && strings.ContainsAny(value, "0123456789-_:/.@")
}
