package cause

import (
	"slices"
	"strconv"
	"strings"

	"planreview/analysis/internal/plan"
)

// isSecret reports whether any part of an edit is covered. Its other side is
// then not shown either, since an old secret may be known from nowhere else.
func (s *Search) isSecret(e *edit) bool {
	covered := func(text string) bool { return s.plan.Secrets.Text(plan.Text(text)) != text }
	return e.sensitive || covered(e.key) || slices.ContainsFunc(e.old, covered) || slices.ContainsFunc(e.new, covered)
}

// phrase tells an edit in a few masked words, such as "port 80 → 8080".
func (s *Search) phrase(e *edit) string {
	label := e.key
	if label == "" {
		label = e.attribute()
	}
	switch {
	case s.isSecret(e):
		return e.attribute() + " changed (sensitive)"
	case e.form != known:
		return label + " changed"
	case len(e.new) == 1 && isChecksum(e.new[0]):
		return label + " changed"
	case slices.Equal(e.old, e.new):
		return label + " changes its type or shape"
	case isDocument(e):
		return documentPhrase(e)
	case len(e.old) == 0 && len(e.new) == 1 && e.isElement() && !e.keyChanged:
		return label + " gains " + quote(e.new[0])
	case len(e.new) == 0 && len(e.old) == 1 && e.isElement() && !e.keyChanged:
		return label + " loses " + quote(e.old[0])
	case len(e.old) == 0 && len(e.new) == 1:
		return label + " set to " + quote(e.new[0])
	case len(e.old) == 0:
		return label + " added (" + summary(e.new) + ")"
	case len(e.new) == 0:
		return label + " removed (" + summary(e.old) + ")"
	}
	return label + " " + s.transition(e)
}

// transition writes "old → new".
func (s *Search) transition(e *edit) string {
	if s.isSecret(e) {
		return "changed (sensitive)"
	}
	old, planned := strings.Join(e.old, ", "), strings.Join(e.new, ", ")
	if strings.HasSuffix(old, "\n") && strings.HasSuffix(planned, "\n") {
		old, planned = old[:len(old)-1], planned[:len(planned)-1]
	}
	old, planned = narrow(old, planned)
	return quote(old) + " → " + quote(planned)
}

// tagNoun returns "tag" or "label" if the edit is to one, and otherwise "".
func tagNoun(e *edit) string {
	for _, step := range e.path[:max(0, len(e.path)-1)] {
		holdsTags := step.Key == "tags" || step.Key == "tag" || step.Key == "labels"
		if holdsTags && step.Key != e.key && e.isScalar() {
			return strings.TrimSuffix(step.Key, "s")
		}
	}
	return ""
}

func (s *Search) tagPhrase(e *edit, noun string) string {
	switch {
	case s.isSecret(e):
		return noun + " changed (sensitive)"
	case len(e.old) == 0:
		return noun + " " + e.key + " = " + strconv.Quote(shorten(strings.Join(e.new, ", "))) + " added"
	case len(e.new) == 0:
		return noun + " " + e.key + " removed"
	}
	return noun + " " + e.key + " " + s.transition(e)
}

// isChecksum reports whether text is too long and too random to be worth reading.
func isChecksum(text string) bool {
	return len(text) >= longestShown && strings.Trim(text, "0123456789abcdef") == "" ||
		len(text) >= 24 && strings.HasSuffix(text, "=") && !strings.ContainsAny(text, " -_:.\n")
}

func isDocument(e *edit) bool {
	return e.isPart || len(e.old) == 1 && len(e.new) == 1 && (hasLines(e.old[0]) || hasLines(e.new[0]))
}

func hasLines(text string) bool { return strings.Contains(strings.TrimSpace(text), "\n") }

// documentPhrase tells the first line that differs in a script or a YAML text.
func documentPhrase(e *edit) string {
	gone, fresh := e.change().gone, e.change().fresh
	more := ""
	if n := max(len(gone), len(fresh)); n > 1 {
		more = " (+" + strconv.Itoa(n-1) + " more)"
	}
	switch {
	case len(gone) == 0 && len(fresh) == 0:
		return e.attribute() + " differs in line order or white space"
	case len(gone) == 0:
		return e.attribute() + " gains " + quote(fresh[0]) + more
	case len(fresh) == 0:
		return e.attribute() + " loses " + quote(gone[0]) + more
	}
	if at := strings.IndexAny(gone[0], ":="); at > 0 && strings.HasPrefix(fresh[0], gone[0][:at+1]) {
		const dressing = ` "',;-`
		old, planned := narrow(strings.Trim(gone[0][at+1:], dressing), strings.Trim(fresh[0][at+1:], dressing))
		return shorten(strings.Trim(gone[0][:at], dressing)) + " " + quote(old) + " → " + quote(planned) + more
	}
	old, planned := narrow(gone[0], fresh[0])
	return e.attribute() + " " + quote(old) + " → " + quote(planned) + more
}

// longestShown is the most characters of one value that a title shows.
const longestShown = 32

// narrow drops the common start of two long texts, so that the difference shows.
func narrow(old, planned string) (string, string) {
	same := 0
	for same < len(old) && same < len(planned) && old[same] == planned[same] {
		same++
	}
	for same > 0 && (continuesToken(old, same-1) || continuesToken(planned, same-1)) {
		same--
	}
	if max(len(old), len(planned)) <= longestShown || same < 4 {
		return old, planned
	}
	return "…" + old[same:], "…" + planned[same:]
}

func shorten(text string) string {
	if runes := []rune(text[:min(len(text), 8*longestShown)]); len(runes) > longestShown {
		return string(runes[:longestShown-1]) + "…"
	}
	return text
}

// quote shortens a value, and quotes it only where it would blend into a sentence.
func quote(text string) string {
	if text = shorten(text); text == "" || strings.ContainsAny(text, " \n\t") {
		return strconv.Quote(text)
	}
	return text
}

func summary(texts []string) string {
	return shorten(strings.Join(slices.Compact(slices.Clone(firstOf(texts, longestShown))), ", "))
}

// showAll lists values for a sentence, masked.
func (s *Search) showAll(values []*plan.Value) []string {
	shown := make([]string, len(values))
	for i, value := range values {
		shown[i] = s.plan.Secrets.Text(value.Text)
		if value.Sensitive {
			shown[i] = s.plan.Secrets.Show(value)
		}
	}
	return shown
}
