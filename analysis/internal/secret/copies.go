package secret

import (
	"strings"

	"planreview/analysis/internal/plan"
)

// readCopies looks at the unmarked strings that hold a known secret. Their
// checksums are secrets too. So is what stood in the secret's place before it
// was rotated, which the plan may mark nowhere.
func (c *collector) readCopies() {
	known := len(c.found.patterns)
	if known == 0 {
		return
	}
	for entry := range c.entries() {
		old, planned := entry.Spelling()
		if entry.Matters() && (c.index.findPlain(planned) != nil || len(planned) <= len("null") && c.index.findPlain(old) != nil) {
			c.readCopiesIn(entry)
		}
	}
	if len(c.found.patterns) > known {
		c.index = newIndex(c.found.patterns)
	}
}

func (c *collector) readCopiesIn(entry *plan.Change) {
	c.suspects[entry] = true
	before, after := c.Values(entry)
	c.found.addSensitive(before)
	for _, v := range []*plan.Value{before, after} {
		for leaf := range v.Scalars() {
			if !leaf.Sensitive && c.Find(leaf.Text) != nil {
				c.found.addChecksums(leaf.Text)
			}
		}
	}
	for old, planned := range counterparts(before, after) {
		if old.Kind == plan.String && !old.Sensitive && old.Text != planned.Text {
			c.readPredecessors(old.Text, planned.Text)
		}
	}
}

const (
	// leadLength is enough of the text before a secret to find its place again.
	leadLength = 24
	// mostPredecessors bounds the searches through one old string.
	mostPredecessors = 200
)

// readPredecessors adds what old has where planned has a secret: the text after
// the same lead, up to the same delimiter.
func (c *collector) readPredecessors(old, planned string) {
	whole := old
	if oldText, ok := plan.DecodeBase64(old); ok {
		if plannedText, ok := plan.DecodeBase64(planned); ok {
			old, planned = oldText, plannedText
		}
	}
	found, previous := c.Find(planned), 0
	for _, r := range found[:min(len(found), mostPredecessors)] {
		lead := planned[max(previous, r.Start-leadLength):r.Start]
		lead = lead[strings.LastIndexByte(lead, '\n')+1:]
		previous = r.End
		if strings.Contains(old, lead+planned[r.Start:r.End]) {
			continue
		}
		if rest, ok := afterLead(old, lead, r.Start == 0); ok {
			c.found.add(upTo(rest, planned[r.End:]))
			c.found.addChecksums(whole)
		}
	}
}

// afterLead returns what follows lead in text, or else its last word: the words
// before that may have been edited too.
func afterLead(text, lead string, atStart bool) (string, bool) {
	if strings.TrimSpace(lead) == "" {
		return text, atStart
	}
	if _, rest, ok := strings.Cut(text, lead); ok {
		return rest, true
	}
	lastWord := lead[strings.LastIndexAny(strings.TrimRight(lead, " =:\"'"), " ,;{/")+1:]
	_, rest, ok := strings.Cut(text, lastWord)
	return rest, ok && len(lastWord) > 3 && strings.Count(text, lastWord) == 1
}

// delimiterLength keeps a "-" or "." inside the old secret from ending it.
const delimiterLength = 3

// upTo cuts the first line of text where the start of following turns up.
func upTo(text, following string) string {
	text, _, _ = strings.Cut(text, "\n")
	for n := min(len(following), delimiterLength); n > 0; n-- {
		if head, _, ok := strings.Cut(text, following[:n]); ok {
			return head
		}
	}
	return text
}
