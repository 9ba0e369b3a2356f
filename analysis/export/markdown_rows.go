package export

import (
	"slices"
	"strings"

	"planreview/analysis/report"
)

func rowList(p priority, rows []row, render func(row) block) *list {
	listed := listOf(p, "change", rows, render)
	listed.rest = func(from int) string {
		changes := convert(rows[from:], func(r row) []*report.Change { return r.changes })
		return report.Plural(len(slices.Concat(changes...)), "more change")
	}
	return listed
}

func changeName(c *report.Change) string { return code(c.Action.Symbol()+" "+qualified(c)) + " " }

func changeRow(p priority, r row) block {
	said := join(" · ", prose(r.outcome), join(" · ", convert(splitLines(r.remarks), prose)...))
	if len(r.changes) == 1 {
		return block{text: bullet(0, changeName(r.changes[0])+said)}
	}
	return block{bullet(0, times(len(r.changes))+said), []*list{addresses(p, 1, r)}}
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
