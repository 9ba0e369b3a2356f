package cause

import (
	"slices"
	"strings"
)

// delta is what an edit changes, token by token. One edit has the same delta
// in a name, in a script and in a list.
type delta struct {
	removed, added []string
	signature      string
	// gone and fresh hold the lines that differ, where the values have lines.
	gone, fresh []string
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
	d, old, planned := &delta{}, e.old, e.new
	if isDocument(e) {
		d.gone, d.fresh = differingLines(e.old[0], e.new[0])
		old, planned = d.gone, d.fresh
	}
	count(old, -1)
	count(planned, +1)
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
	return strings.ToLower(removed + "→" + added)
}

// isDistinctive reports whether two edits with this delta are one edit, even
// where nothing else ties them.
func (d *delta) isDistinctive() bool {
	isLargeNumber := len(d.removed) > 0 && len(d.added) > 0 && len(d.signature) >= len("80→443") && isDigit(d.signature[0])
	return isLargeNumber || slices.ContainsFunc(d.removed, isDistinctive) || slices.ContainsFunc(d.added, isDistinctive)
}

// gains reports whether the edit brings in value.
func (e *edit) gains(value string) bool {
	isNewKey := e.keyChanged && len(e.new) > 0 && e.key == value
	return isNewKey || holds(e.new, value) && !holds(e.old, value)
}

// loses reports whether the edit takes out value.
func (e *edit) loses(value string) bool {
	isOldKey := e.keyChanged && len(e.old) > 0 && e.key == value
	return isOldKey || holds(e.old, value) && !holds(e.new, value)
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

// differingLines returns the lines that only one of two texts has, trimmed.
func differingLines(old, planned string) (gone, fresh []string) {
	// Lines that stand side by side need not be counted.
	counts := map[string]int{}
	for old != "" || planned != "" {
		var a, b string
		a, old, _ = strings.Cut(old, "\n")
		b, planned, _ = strings.Cut(planned, "\n")
		if a != b {
			a, b = strings.TrimSpace(a), strings.TrimSpace(b)
			gone, fresh = append(gone, a), append(fresh, b)
			counts[a]--
			counts[b]++
		}
	}
	keep := func(lines []string, sign int) []string {
		return slices.DeleteFunc(lines, func(line string) bool {
			if line == "" || counts[line]*sign <= 0 {
				return true
			}
			counts[line] -= sign
			return false
		})
	}
	return keep(gone, -1), keep(fresh, +1)
}
