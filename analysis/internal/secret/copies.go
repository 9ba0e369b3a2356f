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
	if !entry.Matters() || !c.holdsCopy(entry, planned) {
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

// holdsCopy reports whether an entry's JSON has more secrets than it marks.
func (c *collector) holdsCopy(entry *plan.Change, json string) bool {
	if strings.Contains(json, plan.GzipMagic) {
		return len(c.Find(json)) > c.markedStrings[entry]
	}
	return len(c.index.findPlain(json)) > c.markedStrings[entry]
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
	if oldText, ok := decode(old); ok {
		if plannedText, ok := decode(planned); ok {
			old, planned = oldText, plannedText
		}
	}
	add := func(predecessor string) {
		// What is still there was not rotated: the secret is new beside it.
		if !strings.Contains(planned, predecessor) {
			c.found.add(predecessor)
			c.found.summed = append(c.found.summed, whole)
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
		if strings.TrimSpace(lead) == "" && r.Start > len(lead) {
			for _, line := range replacedLines(old, planned, r.Start) {
				add(line)
			}
		} else if rest, ok := afterLead(old, lead, r.Start == 0); ok {
			add(upTo(rest, planned[r.End:]))
		}
	}
}

// replacedLines returns the lines that old has where a secret starts a line of
// planned, as a key in YAML or a heredoc does: those after the same line, for as
// long as planned lacks them and they keep their indent.
func replacedLines(old, planned string, start int) []string {
	above := strings.TrimRight(planned[:start], " \t")
	indent := planned[len(above):start]
	above = above[strings.LastIndexByte(strings.TrimRight(above, " \t\r\n"), '\n')+1:]
	// The line may occur often, as a certificate's first does.
	rest := old
	for range strings.Count(planned[:start], above) {
		_, rest, _ = strings.Cut(rest, above)
	}
	var lines []string
	for line := range strings.Lines(rest) {
		text := strings.TrimSpace(line)
		if !strings.HasPrefix(line, indent) || strings.Contains(planned, text) || len(lines) == mostPredecessors {
			break
		}
		lines = append(lines, text)
	}
	return lines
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
