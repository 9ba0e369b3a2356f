package export

import (
	"bufio"
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// markdownLimit is in bytes, so it holds however characters are counted.
// GitHub refuses a comment of over 65,536.
const markdownLimit = 60000

const shortenedNotice = "*This note was shortened to fit a comment. " +
	"For all of it, run `planreview export --format text`.*\n"

// markdownWriter writes the note for a pull request. It has no tables: long
// addresses squeeze them, and renderers disagree on a "|" inside one.
type markdownWriter struct{ document }

func writeMarkdown(out *bufio.Writer, d document) error {
	m := markdownWriter{d}
	ending, err := m.ending()
	if err != nil {
		return err
	}
	note := m.summary()
	note.lists = append(note.lists, m.findings(), m.losses(), m.causes(), m.goneChanges(), m.units(), m.unclaimedEdits(), m.overrides(), m.orphans(), m.unreviewed())
	whole := note.fit(markdownLimit - len(shortenedNotice) - 1 - len(ending))
	note.write(out)
	if !whole {
		_, _ = out.WriteString(shortenedNotice)
	}
	_, _ = out.WriteString(ending)
	return nil
}

func (m markdownWriter) summary() block {
	word, reason := m.verdict()
	if !m.Check.FindingsOnly && m.review.Progress().Rejected == 0 && m.review.Progress().Changes > 0 {
		reason += " A rejection of any change blocks the whole plan."
	}
	about := report.Plural(len(m.report.Units), "unit")
	if len(m.report.Units) == 1 {
		about = prose(describeUnit(m.report.Units[0]))
	}
	text := m.opening() + word + "\n\n" + paragraph(reason) + paragraph("**"+prose(headline(m.report))+"**") +
		bullet(0, "Plan: "+m.report.PlanLine()+parenthesized(code(tally(m.report.Changes)))) +
		bullet(0, labelled("Digest ", code(m.report.Digest))) + bullet(0, about)
	if verdict := m.report.Verdict(); verdict != "" && len(m.report.Changes) > 0 {
		text += bullet(0, verdict)
	}
	return block{text + "\n", []*list{
		m.rejections(),
		bullets("Warnings", "warning", m.warnings(), prose),
		bullets("Failed checks", "check", m.failedChecks(), prose),
		bullets("Skipped rules", "skip", m.report.Skips, code),
		bullets("Terms of this review", "term", m.terms(), prose),
	}}
}

func (m markdownWriter) failedChecks() []string {
	var checks []string
	for _, unit := range m.report.Units {
		for _, check := range unit.Checks {
			checks = append(checks, describeCheck(unit, check))
		}
	}
	return checks
}

// rejections stand at the top, since they decide the verdict.
func (m markdownWriter) rejections() *list {
	rejected := keep(m.report.Groups, func(g *report.Group) bool { return m.review.GroupStatus(g) == review.Rejected })
	return bullets("Rejected", "group", rejected, func(g *report.Group) string {
		decisions := keep(m.decisions(g), func(d review.Decision) bool { return d.Status == review.Rejected })
		authors := convert(decisions, func(d review.Decision) string { return d.By })
		return m.groupName(g) + ", by " + prose(strings.Join(authors, ", ")) + labelled(": ", prose(m.objection(g, authors)))
	})
}

// objection is the start of the last note that a rejecter left on the group.
func (m markdownWriter) objection(g *report.Group, rejecters []string) string {
	const longest = 200
	for _, note := range slices.Backward(m.review.GroupNotes(g)) {
		if slices.Contains(rejecters, note.By) {
			start, leftOut := clip(note.Text, longest)
			return start + leftOut
		}
	}
	return ""
}

// losses lists what is destroyed or replaced, and why.
func (m markdownWriter) losses() *list {
	lost := keep(ownedBy(m.report.Groups), func(c *report.Change) bool {
		return c.Subject == report.Resource && (c.Action == report.Delete || c.Action == report.Replace)
	})
	byGroup := partition(lost, func(c *report.Change) *report.Group { return c.Group })
	losses := listOf(essential, "change", byGroup, func(changes []*report.Change) block {
		items := listOf(essential, "change", changes, loss).between("", "\n")
		return block{paragraph("Cause: " + m.groupName(changes[0].Group)), []*list{items}}
	})
	losses.rest = func(from int) string { return report.Plural(len(slices.Concat(byGroup[from:]...)), "more change") }
	return losses.between(section("Destroyed or replaced: "+fmt.Sprint(len(lost))), "")
}

func loss(c *report.Change) block {
	why := convert(c.Triggers, func(trigger report.Trigger) string { return trigger.Text })
	if c.Deferred != "" {
		why = append(why, "left for a later plan")
	}
	return block{text: bullet(0, code(c.Label())+" — "+prose(join(": ", c.Outcome(), strings.Join(why, "; "))))}
}

func (m markdownWriter) overrides() *list {
	return listOf(essential, "override", m.review.Overrides(), func(override review.Override) block {
		changes := listOf(useful, "change", override.Changes, func(c *report.Change) block {
			return block{text: bullet(0, code(qualified(c)))}
		})
		return block{paragraph(prose(describeOverride(override))+":") + quote(override.Reason), []*list{changes.between("", "\n")}}
	}).between(section("Overrides"), "")
}

func (m markdownWriter) orphans() *list {
	return noteList(m.review.OrphanNotes(), true).between(section(orphansHeading), "")
}

func noteList(notes []review.Note, orphaned bool) *list {
	return listOf(essential, "note", notes, func(note review.Note) block {
		return block{text: paragraph(prose(describeNote(note, orphaned))+":") + quote(note.Text)}
	})
}

func (m markdownWriter) unreviewed() *list {
	isOpen := func(c *report.Change) bool {
		return slices.Contains([]review.Status{review.Pending, review.Partial, review.Carried, review.Stale}, m.review.Status(c))
	}
	standing := func(c *report.Change) string {
		return describeStatus(m.review.Status(c)) + parenthesized(prose(m.review.Needs(c)))
	}
	groups := keep(m.report.Groups, func(g *report.Group) bool { return slices.ContainsFunc(g.Changes, isOpen) })
	return listOf(essential, "group", report.Families(groups), func(f report.Family) block {
		var counts []string
		for _, same := range partition(keep(f.Changes(), isOpen), standing) {
			counts = append(counts, fmt.Sprint(len(same), " ", standing(same[0])))
		}
		return block{text: bullet(0, m.familyName(f)+" — "+strings.Join(counts, "; "))}
	}).between(section("Not yet reviewed"), "\n")
}

// groupName names a group away from its own heading.
func (m markdownWriter) groupName(g *report.Group) string {
	return join(" in ", prose(g.Title), code(g.Unit.Name))
}

func (m markdownWriter) familyName(f report.Family) string {
	if len(f) == 1 {
		return m.groupName(f[0])
	}
	return prose(f[0].Title) + " in " + report.Plural(len(f), "unit")
}

func section(title string) string { return "### " + title + "\n\n" }

func details(summary string) (opening, closing string) {
	return "<details><summary>" + summary + "</summary>\n\n", "\n</details>\n\n"
}

func paragraph(markdown string) string {
	if markdown == "" {
		return ""
	}
	return markdown + "\n\n"
}

func bullet(depth int, markdown string) string {
	if markdown == "" {
		return ""
	}
	return strings.Repeat("  ", depth) + "- " + markdown + "\n"
}

func bullets[Item any](title, noun string, items []Item, render func(Item) string) *list {
	return listOf(essential, noun, items, func(item Item) block { return block{text: bullet(0, render(item))} }).
		between(paragraph("**"+title+"**"), "\n")
}
