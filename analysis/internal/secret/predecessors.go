package secret

import (
	"strings"

	"planreview/analysis/internal/plan"
)

const (
	// leadLength is enough of the text before a secret to find its place again.
	leadLength = 24
	// mostPredecessors bounds the searches through one old string.
	mostPredecessors = 200
)

// readPredecessors adds what old has where planned has a secret, and reports
// whether there was any.
func (s *share) readPredecessors(old, planned string) (hasAny bool) {
	if oldText, ok := s.index.allowance.Decode(old); ok {
		if plannedText, ok := s.index.allowance.Decode(planned); ok {
			return s.readPredecessors(oldText, plannedText)
		}
	}
	found, previous := s.Find(plan.Text(planned)), 0
	for _, r := range found[:min(len(found), mostPredecessors)] {
		successor := planned[r.Start:r.End]
		for _, predecessor := range inPlaceOf(old, planned, previous, r) {
			switch {
			case strings.Contains(planned, predecessor):
				// What is still there was not rotated: the secret is new beside it.
			case s.onlyHolds(successor) && s.isEncoded(predecessor):
				hasAny = s.readPredecessors(predecessor, successor) || hasAny
			default:
				hasAny = s.policy.LearnReplaced(s.found, predecessor) || hasAny
			}
		}
		previous = r.End
	}
	return hasAny
}

func (s *share) isEncoded(text string) bool {
	_, ok := s.index.allowance.Decode(text)
	return ok
}

// inPlaceOf returns what old has in the place of a secret of planned: the text
// after the same lead, up to the same delimiter. The lead starts no earlier than from.
func inPlaceOf(old, planned string, from int, secret Range) []string {
	lead := planned[max(from, secret.Start-leadLength):secret.Start]
	lead = lead[strings.LastIndexByte(lead, '\n')+1:]
	if strings.Contains(old, lead+planned[secret.Start:secret.End]) {
		return nil
	}
	if strings.TrimSpace(lead) == "" && secret.Start > len(lead) {
		return replacedLines(old, planned, secret.Start)
	}
	if rest, ok := afterLead(old, lead, secret.Start == 0); ok {
		return []string{upTo(rest, planned[secret.End:])}
	}
	return nil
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
