package secret

import (
	"net/url"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// current is the policy that masks. A secret is a value: of a marked document,
// only the scalars that could be credentials are sought elsewhere.
type current struct {
	// lacksMarks is set for a plan from before Terraform recorded any.
	lacksMarks bool
}

func currentFor(p *plan.Plan) policy { return current{lacksMarks: !p.RecordsMarks()} }

func (c current) unmarked() policy { return c }

func (current) isSecret(name string, value *plan.Value) bool {
	if value == nil {
		return meaningOf(name) == surely
	}
	return value.Is(plan.String) && isSecretUnder(meaningOf(name), string(value.Text))
}

func (c current) mayHold(resourceType, json string) bool {
	return provider.SecretAttributes(resourceType) != nil || mayHoldSecret(json)
}

func (current) markNamed(v *plan.Value) {
	eachSetting(v, func(s setting) {
		s.value.Sensitive = s.value.Sensitive || isSecretUnder(s.meaning, string(s.value.Text))
	})
}

func (c current) markObject(resourceType string, v *plan.Value) {
	c.markNamed(v)
	if c.lacksMarks || provider.PlainValue(resourceType, v) == nil {
		for _, name := range provider.SecretAttributes(resourceType) {
			markUnlessNull(v.Get(name))
		}
	}
	for _, duplicate := range provider.CopiesOfMarked(resourceType, v) {
		markUnlessNull(duplicate)
	}
}

func (current) mirrored(name string) string { return provider.Mirrored(name) }

func (c current) learn(into *spellings, v *plan.Value, from origin) {
	if plain := provider.PlainValue(from.resourceType, v); plain != nil && meaningOf(string(v.Get("name").Scalar())) == ordinary {
		into.plain[string(plain.Text)] = true
	}
	// The value of such a parameter is written in the configuration, too.
	mayBePlain := provider.PlainValue(from.resourceType, v) != nil || from.resourceType == "" && !from.isDeclared
	for leaf := range v.Scalars() {
		text := string(leaf.Text)
		switch {
		case leaf.Kind == plan.Bool:
		case leaf.Sensitive && (!mayBePlain || !into.plain[text]) && (from.isDeclared || !isPointer(text)):
			c.learnSecret(into, text)
		case leaf.Sensitive || from.mayHold || from.resourceType == "":
			if len(text) >= shortest && mayHoldSecret(text) {
				reader{into: into}.read(text)
			}
		}
	}
}

func (current) learnSecret(into *spellings, secret string) {
	reader{into: into, isMarked: true}.read(secret)
}

func (c current) learnReplaced(into *spellings, text string) bool {
	if isPointer(text) {
		return false
	}
	c.learnSecret(into, text)
	return true
}

// reader finds the secrets inside a text.
type reader struct {
	into *spellings
	// isMarked is set where all of the text is a secret.
	isMarked bool
	// isCode is set where a value may be a reference, as in HCL.
	isCode bool
	depth  int
}

// deepestDocument is how many documents and encodings inside one another are read.
const deepestDocument = 6

func (r reader) read(text string) {
	if r.depth++; r.depth > deepestDocument || !r.into.isUnread(text, r.isMarked) {
		return
	}
	if decoded, ok := r.into.allowance.Decode(text); ok {
		if r.isMarked {
			r.into.add(text)
		}
		r.read(decoded)
		return
	}
	document := parseJSON(plan.Text(text))
	if document == nil {
		r.readLines(text)
		document = parseYAML(text)
	}
	if r.isMarked {
		r.learnWhole(text, document)
	}
	eachSetting(document, func(s setting) { r.readSetting(text, s) })
}

// learnWhole adds a marked text as one secret, unless it is a document that others
// may well have parts of.
func (r reader) learnWhole(text string, document *plan.Value) {
	hasLines := strings.Contains(strings.TrimSpace(text), "\n")
	isScript := hasLines && document == nil && (strings.HasPrefix(text, "#!") || assigning.MatchString(text))
	saysSomething := isScript || document.Any(func(v *plan.Value) bool { return v.Text != "" && !keyword.MatchString(string(v.Text)) })
	switch {
	case document == nil && !isScript:
		r.into.add(text)
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); hasLines && !strings.HasPrefix(line, "-----") {
				r.into.addLine(line, text)
			}
		}
	case len(text) <= longestPattern && saysSomething && (hasLines || parseJSON(plan.Text(text)) != nil || !keyword.MatchString(text)):
		r.into.add(text)
	default:
		r.into.summed = append(r.into.summed, text)
	}
	if isScript {
		r.learnWords(text)
	}
}

// learnWords adds the words of a marked script that mix letters and digits as
// generated passwords do.
func (r reader) learnWords(script string) {
	for word := range strings.FieldsFuncSeq(script, func(c rune) bool { return strings.ContainsRune(" \t\r\n\"'=;()", c) }) {
		if strings.ContainsAny(word, "0123456789") && !strings.ContainsAny(word[:1], "-/.$#<>") && !strings.Contains(word, "://") && couldBeCredential(word) {
			r.into.add(word)
		}
	}
}

func (r reader) readSetting(document string, s setting) {
	value := string(s.value.Text)
	if r.isSecret(s.name, s.meaning, value) {
		after := max(0, strings.Index(document, s.name))
		r.learnAt(document, after+strings.Index(document[after:], value), value)
	} else if len(value) >= shortest && (r.isMarked && strings.Contains(value, "\n") || mayHoldSecret(value)) {
		r.isMarked = r.isMarked && strings.Contains(strings.TrimSpace(value), "\n")
		r.read(value)
	}
}

func (r reader) isSecret(name string, of meaning, value string) bool {
	switch {
	case r.isCode && codeReference.MatchString(value):
		return false
	case isSecretUnder(of, value):
		return true
	case !r.isMarked || isPointer(value):
		return false
	}
	return of != ordinary || !describesSetup(name) && (couldBeCredential(value) || len(value) >= shortest && hintsAtSecret(name))
}

// readLines reads a text that no parser may accept: a script, or a template.
func (r reader) readLines(text string) {
	for a := range assignments(text) {
		if value := text[a.value.Start:a.value.End]; r.isSecret(a.name, meaningOf(a.name), value) && (!r.isMarked || !strings.Contains(value, " ") || meaningOf(a.name) != ordinary) {
			r.learnAt(text, a.value.Start, value)
		}
	}
	for _, found := range matchedRanges(text, placedPassword) {
		if value := text[found.Start:found.End]; isSecretUnder(surely, value) {
			r.learnAt(text, found.Start, value)
			if plain, err := url.PathUnescape(value); err == nil && couldBeCredential(plain) {
				r.into.add(plain)
			}
		}
	}
	inner := reader{into: r.into, depth: r.depth}
	for _, body := range heredocs(text) {
		inner.read(body)
	}
	for blob := range blobs(text) {
		if decoded, ok := r.into.allowance.Decode(unwrapped(text[blob.Start:blob.End])); ok {
			inner.read(decoded)
			if r.isMarked {
				r.into.add(text[blob.Start:blob.End])
			}
		}
	}
}

// learnAt adds a secret that stands at a place in text. One that is too short or
// too common to be sought by itself is sought behind the word before it.
func (r reader) learnAt(text string, at int, value string) {
	if at >= 0 && strings.HasPrefix(text[at:], value) && (len(value) < shortest || singleWord.MatchString(value)) {
		r.into.addBehind(leadBefore(text[:at], len(value)), value)
		return
	}
	r.isMarked = true
	r.read(value)
}

// leadBefore returns the last word of text with what follows it, and more where
// that is too short to be sought along with a secret of the given length.
func leadBefore(text string, length int) string {
	start := len(strings.TrimRightFunc(text, func(c rune) bool { return c > 127 || !isNamePart(byte(c)) }))
	for start > 0 && isNamePart(text[start-1]) && len(text)-start < leadLength {
		start--
	}
	return text[max(0, min(start, len(text)+length-shortest)):]
}
