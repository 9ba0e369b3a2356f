package secret

import (
	"regexp"
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
)

var (
	// quotation is a quoted string, with the colon that would make it a key, or
	// a number as Terraform prints one.
	quotation = regexp.MustCompile(`"((?:[^"\\\n]|\\.)+)"(:cty\.)?|\B'([^'\n]+)'\B|cty\.(?:Must)?(?:Number\w*|Parse\w*)Val\(([^)"]+)\)`)
	// quotedSetting is a name and its value as errors quote requests: in JSON at any
	// level of escaping, in Go's and Terraform's notation, and over a line break.
	quotedSetting = regexp.MustCompile(`([\w./-]+)(?:\\*"|')?\s*[:=]\s*(?:cty\.StringVal\(|\[)?(?:"((?:[^"\\]|\\.)+)"|\\+"(.+?)\\+"|'([^']+)')`)
	// spokenSecret is a secret that a sentence quotes: the password 'x1' is too weak.
	spokenSecret = regexp.MustCompile(`(?i)(password|passphrase|token) (?:"((?:[^"\\]|\\.)+)"|'([^']+)')`)
	// printedField is a field as Go prints a struct or a map: {User:app Password:x1}.
	printedField = regexp.MustCompile(`(?:^|[\s{\[])([\w-]+):\[?([^\s"'\\\]}]+)`)
)

// WithoutPlan returns a masker that knows secrets only by their names and shapes.
func WithoutPlan() *Masker { return Collect(&plan.Plan{Root: &plan.Module{}}) }

// Note covers the secrets in what a person wrote: the known ones, and those that a
// name or a shape gives away.
func (m *Masker) Note(text string) string { return m.Message(text, nil, "") }

// Message covers the secrets in an error about an entry, which may be nil. An
// apply learns values that the plan never held, so beside the known secrets it
// covers what has a secret's name, and what is quoted where a secret may stand:
// in an error about an attribute that holds one, or about an entry that has a
// sensitive value yet to be learned.
func (m *Masker) Message(text string, entry *plan.Change, attribute string) string {
	ranges := slices.Concat(m.Find(plan.Text(text)), namedIn(text))
	isSecret := m.quotationsOf(entry, attribute)
	for _, match := range quotation.FindAllStringSubmatchIndex(text, -1) {
		if groups := groupsOf(match); len(groups) == 1 && isSecret(text[groups[0].Start:groups[0].End]) {
			ranges = append(ranges, groups[0])
		}
	}
	return cover(text, merge(ranges))
}

// namedIn returns the secrets that their names or places give away in a message,
// and their copies in it.
func namedIn(text string) []Range {
	var named []Range
	add := func(of meaning, value Range) {
		credential := withoutScheme(text[value.Start:value.End])
		// No plan is there to show that a short value under such a name is harmless.
		isOdd := of != ordinary && len(credential) < shortest && !isPointer(credential) && !everyday.MatchString(credential)
		if isOdd || isSecretUnder(of, credential) {
			named = append(named, Range{value.End - len(credential), value.End})
		}
	}
	for _, pattern := range []*regexp.Regexp{quotedSetting, spokenSecret, printedField} {
		for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
			groups := groupsOf(match)
			add(meaningOf(text[groups[0].Start:groups[0].End]), groups[1])
		}
	}
	for a := range assignments(text) {
		if of := meaningOf(a.name); of != ordinary && a.value.End > a.value.Start && !isNoValue(text, a, of) {
			add(of, a.value)
		}
	}
	for _, value := range placedPasswords(text) {
		add(surely, value)
	}
	copies := NewSpellings()
	for _, r := range named {
		if value := text[r.Start:r.End]; couldBeCredential(value) {
			copies.Add(value)
		}
	}
	x := newIndex(copies.patterns, plan.Allowance{})
	return append(named, x.findPlain(text)...)
}

// isNoValue reports whether a reference or a sentence follows a secret's name, as in
// "password = var.db" or "invalid password: must be longer".
func isNoValue(text string, a assignment, of meaning) bool {
	value := withoutScheme(text[a.value.Start:a.value.End])
	first, _, hasWords := strings.Cut(value, " ")
	switch lead := strings.TrimRight(text[:a.value.Start], " \t"); {
	case strings.HasSuffix(lead, " =") && codeReference.MatchString(value):
		return true
	case strings.HasSuffix(lead, "=") || strings.HasSuffix(lead, `"`) || strings.HasSuffix(lead, "'"):
		return false
	case authScheme.MatchString(value) || strings.HasSuffix(first, ":"):
		return true
	case hasWords:
		// The name starts its line, as in YAML, and a passphrase has several words.
		return of != surely && singleWord.MatchString(first)
	}
	return singleWord.MatchString(value) && strings.HasPrefix(text[a.value.End:], " ")
}

// quotationsOf returns a test for whether a quoted text may be a secret.
func (m *Masker) quotationsOf(entry *plan.Change, attribute string) func(string) bool {
	isSuspect := meaningOf(attribute) != ordinary
	if entry == nil {
		return func(string) bool { return isSuspect }
	}
	before, after := m.Values(entry)
	isSuspect = isSuspect || m.Holds(before.Get(attribute)) || m.Holds(after.Get(attribute)) ||
		attribute == "" && after.Any(func(v *plan.Value) bool { return v.Sensitive && v.Kind == plan.Unknown })
	var hidden, shown []string
	for _, v := range []*plan.Value{before, after} {
		for leaf := range v.Scalars() {
			if leaf.Sensitive {
				hidden = append(hidden, string(leaf.Text))
			} else {
				shown = append(shown, string(leaf.Text))
			}
		}
	}
	return func(quoted string) bool {
		isHarmless := slices.Contains(shown, quoted) || strings.Contains(entry.Address.Text, `"`+quoted+`"`) || quoted == entry.Provider
		return slices.Contains(hidden, quoted) || isSuspect && !isHarmless
	}
}
