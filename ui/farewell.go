package ui

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// farewell is printed after the screen has closed: where the review stands, and
// what to run next.
func (m *model) farewell() string {
	var lines []string
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	suggest := func(purpose, subcommand string) {
		if m.command != nil {
			say("  %-18s %s", purpose+":", m.command(subcommand))
		}
	}
	p := m.standings.progress
	say("%s", standingSentence(p))
	open := m.unanswered(m.report.Findings)
	switch {
	case slices.ContainsFunc(m.report.Units, func(u *report.Unit) bool { return u.Errored }):
		say("The plan errored, and cannot be applied.")
	case slices.ContainsFunc(m.report.Units, (*report.Unit).IsFlawed):
		say("The text is cut or edited, and cannot pass the gate.")
	case p.Rejected > 0:
		say("A rejection blocks the whole plan.")
	case forbidden(m.report.Findings) > 0:
		say("A rule of the team forbids a change.")
	case open > 0:
		say("A note must still answer %s.", report.Plural(open, "finding"))
	}
	for _, unsaved := range append(m.drafts, m.note) {
		if draft := unsaved.draft(); draft != "" {
			say("This note was not saved:")
			lines = append(lines, strings.Split(draft, "\n")...)
		}
	}
	if path := m.review.Path(); path == "" {
		say("Nothing was written: this review has no file.")
	} else if p.Pending < p.Changes {
		say("Decisions are in %s.", path)
	}

	if m.hasUnreviewed() || open > 0 {
		suggest("Go on", "")
	} else if m.report.Bundle == nil {
		suggest("Gate the apply", "check")
	}
	if m.report.Bundle != nil {
		suggest("Sign-off to post", "export --sign-off")
	} else if p.Pending < p.Changes {
		suggest("Pull request note", "export --format markdown")
	}
	for i, line := range lines {
		lines[i] = report.Printable(line)
	}
	return strings.Join(lines, "\n") + "\n"
}

func standingSentence(p review.Progress) string {
	if p.Changes == 0 {
		return "Nothing in this plan needs a decision."
	}
	var counts []string
	count := func(n int, status string) {
		if n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", status))
		}
	}
	count(p.Approved, "approved")
	count(p.Rejected, "rejected")
	count(p.Carried, "carried")
	count(p.Stale, "stale")
	count(p.Partial, "waiting for more approvals")
	count(p.Pending, "pending")
	return fmt.Sprintf("%d of %s reviewed. Changes: %s.", p.GroupsReviewed, report.Plural(p.Groups, "group"), strings.Join(counts, ", "))
}
