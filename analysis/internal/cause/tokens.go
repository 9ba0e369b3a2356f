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

// delta is what an edit changes, token by token. One edit has the same delta
// in a name, in a script and in a list.
type delta struct {
	removed, added []string
	signature      string
}

func (e *edit) change() *delta {
	if e.delta != nil {
		return e.delta
	}
	counts := map[string]int{}
	count := func(texts []string, by int) {
		if e.keyChanged && len(texts) > 0 {
			texts = append(slices.Clip(texts), e.key)
		}
		for _, text := range texts {
			for token := range tokens(text) {
				counts[token] += by
			}
		}
	}
	count(e.old, -1)
	count(e.new, +1)
	d := &delta{}
	for token, n := range counts {
		if n < 0 {
			d.removed = append(d.removed, token)
		} else if n > 0 {
			d.added = append(d.added, token)
		}
	}
	slices.Sort(d.removed)
	slices.Sort(d.added)
	d.signature = d.sign()
	if len(d.removed)+len(d.added) == 0 {
		d.signature = strings.Join(e.old, " ") + "→" + strings.Join(e.new, " ")
	}
	e.delta = d
	return d
}

func (d *delta) sign() string {
	removed, added := strings.Join(d.removed, " "), strings.Join(d.added, " ")
	// A renumbered network changes the same leading octets of each address in it.
	if len(d.removed) == 1 && len(d.added) == 1 && strings.Count(removed, ".") == 3 {
		for strings.Count(removed, ".") > 1 {
			tail := removed[strings.LastIndexByte(removed, '.'):]
			if !strings.HasSuffix(added, tail) {
				break
			}
			removed, added = strings.TrimSuffix(removed, tail), strings.TrimSuffix(added, tail)
		}
	}
	return removed + "→" + added
}

// isDistinctive reports whether two edits with this delta are one edit, even
// where nothing else ties them.
func (d *delta) isDistinctive() bool {
	isLargeNumber := len(d.removed) > 0 && len(d.added) > 0 && len(d.signature) >= len("80→443") && isDigit(d.signature[0])
	return isLargeNumber || slices.ContainsFunc(d.removed, isDistinctive) || slices.ContainsFunc(d.added, isDistinctive)
}

// gains reports whether the edit brings in value.
func (e *edit) gains(value string) bool {
	return holds(e.new, value) && !holds(e.old, value) || e.keyChanged && len(e.new) > 0 && e.key == value
}

// loses reports whether the edit takes out value.
func (e *edit) loses(value string) bool {
	return holds(e.old, value) && !holds(e.new, value) || e.keyChanged && len(e.old) > 0 && e.key == value
}

// addsOnly reports whether all that the edit adds can be found in texts.
func (e *edit) addsOnly(texts []string) bool {
	added := e.change().added
	return len(added) > 0 && !slices.ContainsFunc(added, func(token string) bool {
		return !holds(texts, token) && !slices.ContainsFunc(texts, func(text string) bool { return holds([]string{token}, text) })
	})
}

// pickedFrom returns the longest token that the edit adds, if texts hold it and
// all others that look like values, and none that the edit removes. The words
// and small numbers around a value may be the template's.
func (e *edit) pickedFrom(texts []string) string {
	longest := ""
	for _, token := range e.change().added {
		if isIdentifying(token) && !holds(texts, token) {
			return ""
		}
		if isIdentifying(token) && len(token) > len(longest) {
			longest = token
		}
	}
	if slices.ContainsFunc(e.change().removed, func(token string) bool { return isIdentifying(token) && holds(texts, token) }) {
		return ""
	}
	return longest
}
