package export

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
)

// causes lists each group with its status, reviewers, notes and changes.
func (m markdownWriter) causes() *list {
	families := m.families()
	listed := listOf(essential, "group", families, m.cause)
	listed.rest = func(from int) string {
		return withChanges(len(families)-from, "more group", slices.Concat(families[from:]...))
	}
	return listed.between(section("Changes by cause"), "")
}

func (m markdownWriter) units() *list {
	var lines []string
	if m.hasSeveralUnits() {
		lines = m.unitLines()
	}
	return listOf(essential, "line", lines, func(line string) block { return block{text: bullet(0, prose(line))} }).between(section("Units"), "\n")
}

func withChanges(n int, noun string, groups []*report.Group) string {
	return report.Plural(n, noun) + " with " + report.Plural(len(ownedBy(groups)), "change")
}

func (m markdownWriter) cause(f report.Family) block {
	g, changes, others := f[0], f.Changes(), alsoIn(f)
	text := "#### " + prose(g.Title) + "\n\n"
	if !m.asides[g] {
		standing, selector := m.familyFacts(f)
		status := "**" + capitalized(describeStatus(standing)) + "**"
		text += paragraph(join(" · ", status, code(tally(changes)), prose(describeCause(g.Cause)), "group "+code(selector)))
		where := ""
		if g.Cause.Source != nil {
			where = "See " + code(position(g.Cause.Source)) + "."
		}
		text += paragraph(join(" ", prose(m.whereabouts(f)), prose(g.Cause.Detail), where))
	}
	decisions := listOf(essential, "decision", convert(m.decisions(f...), describeDecision), func(text string) block {
		return block{text: bullet(0, prose(text))}
	})
	also := listOf(useful, "change", others, func(c *report.Change) block {
		return block{text: bullet(0, changeName(c)+prose(attributesDueTo(c, f...)))}
	})
	lists := []*list{
		m.hunks(g.CodeEdits),
		decisions.between("", "\n"),
		noteList(m.notesOn(f), false),
		rowList(useful, m.rows(changes, false), changeRow).between(details(report.Plural(len(changes), "change"))),
		also.between(details(fmt.Sprintf("%d also here, listed under another cause", len(others)))),
	}
	if m.Diffs {
		rows := keep(m.rows(changes, true), func(r row) bool { return r.diff != "" })
		lists = append(lists, rowList(optional, rows, diffRow).between(details("Diffs")))
	}
	return block{text, lists}
}

func rowList(p priority, rows []row, render func(row) block) *list {
	listed := listOf(p, "change", rows, render)
	listed.rest = func(from int) string {
		changes := convert(rows[from:], func(r row) []*report.Change { return r.changes })
		return report.Plural(len(slices.Concat(changes...)), "more change")
	}
	return listed
}

func changeName(c *report.Change) string { return code(c.Action.Symbol()+" "+qualified(c)) + " " }

func changeRow(r row) block {
	var remarks strings.Builder
	for _, remark := range splitLines(r.remarks) {
		remarks.WriteString(bullet(1, prose(remark)))
	}
	if len(r.changes) == 1 {
		return block{text: bullet(0, changeName(r.changes[0])+prose(r.outcome)) + remarks.String()}
	}
	return block{bullet(0, times(len(r.changes))+prose(r.outcome)) + remarks.String(), []*list{addresses(useful, 1, r)}}
}

func addresses(p priority, depth int, r row) *list {
	return listOf(p, "change", r.changes, func(c *report.Change) block {
		return block{text: bullet(depth, strings.TrimSpace(changeName(c)))}
	})
}

func diffRow(r row) block {
	lines := splitLines(r.diff)
	for i, line := range lines {
		lines[i] = signFirst(line)
	}
	return block{lists: []*list{addresses(optional, 0, r).between("", "\n"+fence("diff", strings.Join(lines, "\n")))}}
}

// signFirst moves a line's sign to the margin, where a renderer colours it.
func signFirst(line string) string {
	rest := strings.TrimLeft(line, " ")
	indent := len(line) - len(rest)
	if len(rest) > 1 && rest[1] == ' ' && strings.ContainsRune("+-~", rune(rest[0])) {
		return rest[:1] + line[:indent] + rest[1:]
	}
	return line
}
