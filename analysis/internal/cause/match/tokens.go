// Package match owns recognising one value in another: in a name, a script or a
// list. It compares real text token by token, and prints none of it.
package match

import (
	"iter"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

// IsDigit reports whether b is a decimal digit.
func IsDigit(b byte) bool { return '0' <= b && b <= '9' }

func isWordByte(b byte) bool { return IsDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'z' || b >= 0x80 }

// InToken reports whether text[i] is part of a token. A dot between digits is,
// so that versions and IP addresses stay whole.
func InToken[T ~string](text T, i int) bool {
	if i < 0 || i >= len(text) {
		return false
	}
	return isWordByte(text[i]) || text[i] == '.' && i > 0 && i+1 < len(text) && IsDigit(text[i-1]) && IsDigit(text[i+1])
}

// Tokens yields the runs of letters and digits in the texts.
func Tokens(texts ...plan.Text) iter.Seq[plan.Text] {
	return func(yield func(plan.Text) bool) {
		for _, text := range texts {
			for start := 0; start < len(text); start++ {
				end := start
				for InToken(text, end) {
					end++
				}
				if end > start && !yield(text[start:end]) {
					return
				}
				start = end
			}
		}
	}
}

// longestUnit is the length of a unit after a number, as in "60min" or "512Mi".
const longestUnit = 3

// core returns a token without a version's "v" or a number's unit.
func core(token plan.Text) plan.Text {
	if len(token) > 1 && token[0] == 'v' && IsDigit(token[1]) {
		token = token[1:]
	}
	digits := 0
	for digits < len(token) && (IsDigit(token[digits]) || token[digits] == '.') {
		digits++
	}
	if unit := token[digits:]; digits > 0 && len(unit) <= longestUnit && !strings.ContainsAny(string(unit), "0123456789") {
		return token[:digits]
	}
	return token
}

// Holds reports whether value stands in one of the texts as whole tokens.
func Holds(texts []plan.Text, value plan.Text) bool {
	return value != "" && slices.ContainsFunc(texts, func(text plan.Text) bool {
		for from := 0; ; from++ {
			at := strings.Index(string(text[from:]), string(value))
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
func startsWhole(text plan.Text, i int) bool {
	if i > 0 && text[i-1] == 'v' && IsDigit(text[i]) {
		i--
	}
	return !InToken(text, i-1) || !InToken(text, i)
}

// endsWhole reports whether a token ends with text[start:end], but for a unit.
func endsWhole(text plan.Text, start, end int) bool {
	if IsNumber(text[start:end]) {
		for unit := 0; unit < longestUnit && InToken(text, end) && text[end] > '9'; unit++ {
			end++
		}
	}
	return !InToken(text, end-1) || !InToken(text, end)
}

// IsNumber reports whether a text has only digits and dots.
func IsNumber(text plan.Text) bool {
	return text != "" && strings.Trim(string(text), "0123456789.") == ""
}

// IsBoolean reports whether a text is true or false.
func IsBoolean(text plan.Text) bool { return text == "true" || text == "false" }

const (
	shortestDistinctive = 4
	shortestIdentifying = 6
)

// IsDistinctive reports whether a value is unlikely to turn up twice by chance.
func IsDistinctive(value plan.Text) bool {
	if len(value) > len("disabled") {
		return true
	}
	switch value.Lower() {
	case "true", "false", "null", "none", "enabled", "disabled", "default", "allow", "deny":
		return false
	}
	return len(value) >= shortestDistinctive
}

// IsIdentifying reports whether a value looks like an id, an address or a
// compound name, rather than like a word.
func IsIdentifying(value plan.Text) bool {
	return len(value) >= shortestIdentifying && strings.ContainsAny(string(value), "0123456789-_:/.@")
}

// Replace puts one text for another throughout.
func Replace(text, old, planned plan.Text) plan.Text {
	return plan.Text(strings.ReplaceAll(string(text), string(old), string(planned)))
}

// LongestToken returns the token by which a value is best looked up.
func LongestToken(value plan.Text) plan.Text {
	var longest plan.Text
	for token := range Tokens(value) {
		if len(token) > len(longest) {
			longest = token
		}
	}
	return longest
}

// Plain returns a name without its case and separators.
func Plain(name plan.Text) plan.Text { return plan.JoinTexts(slices.Collect(Tokens(name.Lower())), "") }
