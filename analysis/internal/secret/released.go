package secret

import (
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// Released returns the masker that fingerprints are taken with. It knows what
// counted as secret in the first release, and must never mask what is shown.
func Released(p *plan.Plan) *Masker { return collect(p, releasedFor(p), nil) }

// ReleasedAny reports, for each plan of a review, whether the first release
// knew any secret of it, its source and the other plans included.
func ReleasedAny(plans []*plan.Plan) []bool {
	hasAny := make([]bool, len(plans))
	for i, texts := range received(plans, releasedFor) {
		hasAny[i] = texts != nil || Released(plans[i]).Any()
	}
	return hasAny
}

// released is the policy of the first release, flaws included. A fingerprint
// leaves out what it counts as secret, so any change to it would reopen
// approved changes. It is frozen.
type released struct {
	// broad adds the names that only usually mean a secret.
	broad bool
}

func releasedFor(p *plan.Plan) policy { return released{broad: !p.RecordsMarks()} }

func (released) unmarked() policy { return released{broad: true} }

func (r released) isSecret(name string, value *plan.Value) bool {
	return (value == nil || value.Is(plan.String) && value.Text != "" && value.Text != "true" && value.Text != "false" &&
		!value.Text.HasPrefix("arn:")) && r.isName(name)
}

func (r released) mayHold(resourceType, json string) bool {
	return r.attributeOf(resourceType) != "" || r.mayHoldName(json) || r.mayHoldSetting(json)
}

func (r released) markNamed(v *plan.Value) {
	for item := range v.All() {
		name := item.Key
		if name == "value" {
			name = elementName(v)
		}
		if item.Len() > 0 {
			r.markNamed(item)
		} else if r.isSecret(name, item) {
			item.Sensitive = true
		}
	}
}

func (r released) markObject(resourceType string, v *plan.Value) {
	r.markNamed(v)
	if name := r.attributeOf(resourceType); name != "" {
		v.Get(name).MarkSensitive()
	}
}

// mirrored leaves out the mirrors that package provider learns of later.
func (released) mirrored(name string) string {
	switch name {
	case "tags_all", "effective_labels", "terraform_labels", "effective_annotations", "output", "object":
		return provider.Mirrored(name)
	}
	return ""
}

func (r released) learn(into *spellings, v *plan.Value, from origin) {
	for leaf := range v.Scalars() {
		if leaf.Sensitive && leaf.Kind != plan.Bool {
			r.learnSecret(into, string(leaf.Text))
		} else if !leaf.Sensitive && from.mayHold {
			r.learnEmbedded(into, leaf)
		}
	}
}

func (r released) learnSecret(into *spellings, secret string) {
	if !into.add(secret) {
		return
	}
	for line := range strings.Lines(secret) {
		if line = strings.TrimSpace(line); line != secret {
			into.addLine(line, secret)
		}
	}
	for _, password := range urlPasswords(secret) {
		r.learnSecret(into, password)
	}
	if text, ok := into.allowance.Decode(secret); ok {
		r.learnSecret(into, text)
	}
	released{broad: true}.learnEmbedded(into, &plan.Value{Kind: plan.String, Text: plan.Text(secret)})
}

func (r released) learnReplaced(into *spellings, text string) bool {
	r.learnSecret(into, text)
	return true
}

// learnEmbedded adds what has a secret's name in a string's JSON, or on a line
// such as `adminPassword: "…"` or `DB_PASSWORD=…`.
func (r released) learnEmbedded(into *spellings, v *plan.Value) {
	if document := v.EmbeddedJSON(); document != nil {
		r.markNamed(document)
		r.learn(into, document, origin{})
		return
	}
	if !v.Text.Contains("\n") {
		return
	}
	for line := range strings.Lines(string(v.Text)) {
		at := strings.IndexAny(line, ":=")
		if at < 0 || !r.isUnmistakable(strings.TrimRight(line[:at], " ")) {
			continue
		}
		value, _, _ := strings.Cut(line[at+1:], " #")
		if value = strings.Trim(value, " \t\r\n\"'"); r.isWrittenOut(value) {
			r.learnSecret(into, value)
		}
	}
}

// isWrittenOut rules out keywords such as "disabled", paths, and what a shell
// or a template fills in.
func (released) isWrittenOut(value string) bool {
	const longestKeyword = 9
	isKeyword := len(value) <= longestKeyword && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz") == ""
	return !isKeyword && !strings.ContainsAny(value[:1], "$`{/!*|>%") && !strings.HasPrefix(value, "arn:")
}
