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

func currentFor(p *plan.Plan) Policy { return current{lacksMarks: !p.RecordsMarks()} }

func (c current) Unmarked() Policy { return c }

func (current) IsSecret(name string, value *plan.Value) bool {
	if value == nil {
		return meaningOf(name) == surely
	}
	return value.Is(plan.String) && isSecretUnder(meaningOf(name), string(value.Text))
}

func (c current) MayHold(resourceType, json string) bool {
	return provider.SecretAttributes(resourceType) != nil || mayHoldSecret(json)
}

func (current) MarkNamed(v *plan.Value) {
	eachSetting(v, func(s setting) {
		s.value.Sensitive = s.value.Sensitive || isSecretUnder(s.meaning, string(s.value.Text))
	})
}

func (c current) MarkObject(resourceType string, v *plan.Value) {
	c.MarkNamed(v)
	if c.lacksMarks || provider.PlainValue(resourceType, v) == nil {
		for _, name := range provider.SecretAttributes(resourceType) {
			markUnlessNull(v.Get(name))
		}
	}
	for _, duplicate := range provider.CopiesOfMarked(resourceType, v) {
		markUnlessNull(duplicate)
	}
}

func (current) Mirrored(name string) string { return provider.Mirrored(name) }

func (current) LearnSecret(into *Spellings, secret string) {
	reader{into: into, isMarked: true}.read(secret)
}

func (c current) LearnReplaced(into *Spellings, text string) bool {
	if isPointer(text) {
		return false
	}
	c.LearnSecret(into, text)
	return true
}

// reader finds the secrets inside a text.
type reader struct {
	into *Spellings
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
			r.into.Add(text)
		}
		r.read(decoded)
		return
	}
	r.learnTokens(text)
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

// learnTokens adds the tokens in text. [Masker.Find] knows them by their shape, but
// not once they are encoded, or a key is cut into its lines.
func (r reader) learnTokens(text string) {
	for _, found := range (current{}).Tokens(text) {
		token := text[found.Start:found.End]
		if !r.into.Add(token) {
			continue
		}
		for line := range strings.FieldsSeq(token) {
			if line != token {
				r.into.AddLine(line, token)
			}
		}
	}
}

// learnWhole adds a marked text as one secret, unless it is a document that others
// may well have parts of.
func (r reader) learnWhole(text string, document *plan.Value) {
	hasLines := strings.Contains(strings.TrimSpace(text), "\n")
	_, firstValue := nextName(text, 0)
	isScript := hasLines && document == nil && (strings.HasPrefix(text, "#!") || firstValue > 0)
	saysSomething := isScript || document.Any(func(v *plan.Value) bool { return v.Text != "" && !keyword.MatchString(string(v.Text)) })
	switch {
	case isCommonWord(text):
		r.into.addWord(text)
	case document == nil && !isScript:
		r.into.Add(text)
		if credential := withoutScheme(text); credential != text && couldBeCredential(credential) {
			r.into.Add(credential)
		}
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); hasLines && !strings.HasPrefix(line, "-----") && !isCommonWord(line) {
				r.into.AddLine(line, text)
			}
		}
	case len(text) <= longestPattern && saysSomething && (hasLines || parseJSON(plan.Text(text)) != nil || !keyword.MatchString(text)):
		r.into.Add(text)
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
			r.into.Add(word)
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
	for _, found := range placedPasswords(text) {
		if value := text[found.Start:found.End]; isSecretUnder(surely, value) {
			r.learnAt(text, found.Start, value)
			if plain, err := url.PathUnescape(value); err == nil && couldBeCredential(plain) {
				r.into.Add(plain)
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
				r.into.Add(text[blob.Start:blob.End])
			}
		}
	}
}

// learnAt adds a secret that stands at a place in text. One that is too short or
// too common to be sought by itself is sought behind the word before it.
func (r reader) learnAt(text string, at int, value string) {
	if credential := withoutScheme(value); at >= 0 {
		at, value = at+len(value)-len(credential), credential
	}
	isCommon := singleWord.MatchString(value) && (!r.isMarked || isCommonWord(value))
	if at >= 0 && at <= len(text) && strings.HasPrefix(text[at:], value) && (len(value) < shortest || isCommon) {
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
