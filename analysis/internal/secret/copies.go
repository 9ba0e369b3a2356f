package secret

import (
	"strings"

	"planreview/analysis/internal/plan"
)

// readCopies looks at an entry's unmarked strings that hold a known secret.
// Their checksums are secrets too. So is what stood in the secret's place before
// it was rotated, which the plan may mark nowhere.
func (c *collector) readCopies(entry *plan.Change) {
	old, planned := entry.Spelling()
	if len(planned) <= len("null") {
		planned = old
	}
	if !entry.Matters() || len(c.index.findPlain(planned)) <= c.markedStrings[entry] {
		return
	}
	before, after := c.markedValues(entry)
	c.lock.Lock()
	defer c.lock.Unlock()
	c.suspects[entry] = true
	c.found.addSensitive(before)
	for _, v := range []*plan.Value{before, after} {
		for leaf := range v.Scalars() {
			if !leaf.Sensitive && c.Find(leaf.Text) != nil {
				c.found.summed = append(c.found.summed, leaf.Text)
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
		rest, ok := afterLead(old, lead, r.Start == 0)
		// What is still there was not rotated: the secret is new beside it.
		if predecessor := upTo(rest, planned[r.End:]); ok && !strings.Contains(planned, predecessor) {
			c.found.add(predecessor)
			c.found.summed = append(c.found.summed, whole)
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
