package text

import (
	"slices"
	"strings"
)

// Selected is the line on the background of the row under the cursor.
func (l Line) Selected() Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].selected = true
	}
	return l
}

// In is the whole line in one tone.
func (l Line) In(tone Tone) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].tone = tone
	}
	return l
}

// Contains reports whether the line holds the lower-case query, in any case.
func (l Line) Contains(query string) bool {
	return strings.Contains(strings.ToLower(l.String()), query)
}

// Mark shows where the line holds the lower-case query, in any case.
func (l Line) Mark(query string) Line {
	if query == "" {
		return l
	}
	plain := l.String()
	lower := strings.ToLower(plain)
	if len(lower) != len(plain) {
		lower = plain // A few letters change their length with their case.
	}
	var marked Line
	l = slices.Clone(l)
	for {
		before, after, found := strings.Cut(lower, query)
		if !found {
			return Cat(marked, l)
		}
		marked = append(marked, l.take(len(before))...)
		marked, lower = append(marked, l.take(len(query)).In(Match)...), after
	}
}
