package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// A row takes at most so many lines for its title, and for its highlights.
const (
	titleLines     = 3
	highlightLines = 2
)

// drawRow is the lines of one row of the list, without the cursor's column.
func drawRow(row *tree.Node, s *standings, width int) []text.Line {
	standing := s.of(row)
	lead := rowLead(row, standing.status)
	marks := rowMarks(row, standing)
	room := width - lead.Width()
	title := rowTitle(row, standing, room-marks.Width()-1)

	lines := []text.Line{text.Cat(lead, text.Spread(title[0], marks, room))}
	under := title[1:]
	if remarks := rowRemarks(row, standing, s.review, room); len(remarks) > 0 {
		beside := text.Cat(title[0], text.Space(2), text.Join(text.Muted.Text(" · "), remarks...))
		if len(under) == 0 && beside.Width()+marks.Width() < room {
			return []text.Line{text.Cat(lead, text.Spread(beside, marks, room))}
		}
		under = append(under, stack(remarks, room)...)
	}
	for _, line := range under {
		lines = append(lines, text.Cat(text.Space(lead.Width()), line))
	}
	return lines
}

// stack packs remarks into lines, and says so if some find no room.
func stack(remarks []text.Line, width int) []text.Line {
	if len(remarks) == 1 {
		return clip(remarks[0].Wrap(width, 0), highlightLines)
	}
	lines := []text.Line{remarks[0]}
	for _, remark := range remarks[1:] {
		last := len(lines) - 1
		switch joined := text.Cat(lines[last], text.Muted.Text(" · "), remark); {
		case joined.Width() <= width:
			lines[last] = joined
		case len(lines) < highlightLines:
			lines = append(lines, remark)
		default:
			lines[last] = text.Spread(lines[last], text.Muted.Text("more in details"), width)
			return lines
		}
	}
	return lines
}

// rowLead is the indent and the two symbols that start a row.
func rowLead(row *tree.Node, status review.Status) text.Line {
	first, second := text.Space(1), text.Cat(statusGlyph(status), text.Space(1))
	switch {
	case row.Kind == tree.Change:
		if status != review.Pending && status != review.None {
			first = statusGlyph(status)
		}
		second = symbol(row.Changes[0].Action)
	case row.Kind == tree.Rest:
		second = text.Muted.Text("… ")
	case row.Open:
		first = text.Muted.Text("▾")
	case row.Opens():
		first = text.Muted.Text("▸")
	}
	return text.Cat(text.Space(2*row.Depth), first, text.Space(1), second)
}

// rowMarks is what stands at the row's right edge.
func rowMarks(row *tree.Node, s standing) text.Line {
	var marks []text.Line
	if s.noted && row.Kind != tree.Rest {
		marks = append(marks, text.Plain.Text("✎"))
	}
	if s.status == review.Carried && row.Kind != tree.Rest {
		marks = append(marks, text.Muted.Text("carried"))
	}
	if s.needs != "" && row.Kind != tree.Rest && row.Kind != tree.Finding && !row.Also {
		marks = append(marks, text.Muted.Text(s.needs).Cut(longestNeeds))
	}
	switch {
	case row.Also && row.Kind != tree.Rest:
		marks = append(marks, text.Muted.Text("also here"))
	case row.Kind == tree.Change, row.Kind == tree.Finding:
	default:
		if s.worst != nil && gravity(s.worst) > 0 {
			marks = append(marks, findingMark(s.worst))
		}
		if len(s.tally) == 0 && row.Parent == nil {
			marks = append(marks, text.Muted.Text(asideCount(row.Changes)))
		}
		marks = append(marks, tallyLine(s.tally))
	}
	return text.Join(text.Space(1), marks...)
}

// asideCount counts outputs or drift, and the harmless drift apart.
func asideCount(changes []*report.Change) string {
	switch noise := len(where(changes, func(c *report.Change) bool { return c.Noise })); noise {
	case 0:
		return fmt.Sprint(len(changes))
	case len(changes):
		return fmt.Sprint(noise, " with no effect")
	default:
		return fmt.Sprint(len(changes)-noise, " of ", len(changes), " matter")
	}
}

func rowTitle(row *tree.Node, s standing, width int) []text.Line {
	var title text.Line
	switch {
	case row.Kind == tree.Change:
		title = changeTitle(row.Changes[0], row.Unit, row.Within, width)
	case row.Kind == tree.Finding && row.Parent != nil && len(row.Changes) == 1:
		c := row.Changes[0]
		title = text.Cat(symbol(c.Action), changeTitle(c, c.Unit.Name, "", width-2))
	case row.Kind == tree.Module:
		title = modulePath(text.Plain, row.Label, width)
	case row.Kind == tree.Finding:
		title = findingTitle(row.Findings[0], len(row.Findings))
	case row.Kind == tree.Rest:
		title = restTitle(row, s.dangers, width)
	case row.Kind == tree.Noise:
		title = text.Muted.Text(rowName(row))
	case row.Kind == tree.Kin:
		title = text.Cat(text.Strong.Text(row.Label), text.Muted.Textf(" in %d units", len(row.Groups)))
	case row.Parent == nil:
		title = text.Cat(unitPrefix(row.Unit), text.Strong.Text(row.Label), outsideCodeMark(row.Groups))
	case row.Parent.Kind == tree.Kin && row.Label == row.Parent.Label:
		title = text.Plain.Text(row.Unit)
	default:
		title = text.Cat(unitPrefix(row.Unit), text.Plain.Text(rowName(row)))
	}
	if row.Kind != tree.Finding && (s.status == review.Approved || s.status == review.None || row.Also) {
		title = title.In(text.Muted)
	}
	return clip(title.Wrap(width, 0), titleLines)
}

// changeTitle gives up the module before the resource's own name.
func changeTitle(c *report.Change, unitName, within string, width int) text.Line {
	module, name := address(c, within)
	own := text.Plain.Text(name)
	unit, room := unitPrefix(unitName), max(width-own.Width(), 1)
	var path text.Line
	if module != "" {
		path = modulePath(text.Muted, module, max(room-unit.Width(), 1))
	}
	title := text.Cat(text.Cat(unit, path).CutStart(room), own)
	if words := text.Muted.Text(gist(c)); len(words) > 0 && title.Width()+min(words.Width(), 12)+2 <= width {
		return text.Cat(title, text.Space(2), words).Cut(width)
	}
	return title
}

// restTitle names the dangers, even where there is no room for their rows.
func restTitle(row *tree.Node, dangers []*report.Change, width int) text.Line {
	title, separator := text.Muted.Text(rowName(row)), ", with "
	if len(dangers) == len(row.Changes) {
		separator = ": "
	}
	for len(dangers) > 0 && title.Width() <= width {
		first, same := dangers[0], 1
		for same < len(dangers) && dangers[same].Action == first.Action && shortName(dangers[same]) == shortName(first) {
			same++
		}
		title = text.Cat(title, text.Muted.Text(separator), symbol(first.Action), text.Plain.Text(timesPrefix(same)+shortName(first)))
		dangers, separator = dangers[same:], ", "
	}
	return title.Cut(width)
}

func rowRemarks(row *tree.Node, s standing, rv *review.Review, width int) []text.Line {
	switch {
	case row.Kind == tree.Finding && row.Parent == nil && len(row.Changes) == 1:
		return []text.Line{changeLine(row.Changes[0])}
	case row.Also, row.Kind != tree.Change && row.Kind != tree.Alike:
		return nil
	case s.status == review.Stale && row.Kind == tree.Change:
		return append([]text.Line{staleLine(rv, row.Changes[0])}, highlights(row.Changes[0], width)...)
	}
	return highlights(row.Changes[0], width)
}

func staleLine(rv *review.Review, c *report.Change) text.Line {
	return text.Caution.Text(strings.TrimSuffix("stale, changed since approval: "+strings.Join(rv.Differences(c), ", "), ": "))
}

// rowName is what titles and messages call the row.
func rowName(row *tree.Node) string {
	switch row.Kind {
	case tree.Change:
		return row.Changes[0].Label()
	case tree.Alike:
		return timesPrefix(len(row.Changes)) + alikeName(row.Changes)
	case tree.Noise:
		return fmt.Sprint(len(row.Changes), " with no effect on the plan")
	}
	return row.Label
}

func alikeName(changes []*report.Change) string {
	c := changes[0]
	what := cmp.Or(gist(c), lowerFirst(c.Outcome()))
	if c.Action == report.Move {
		what = "moved"
	}
	if c.Type == "" || slices.ContainsFunc(changes, func(other *report.Change) bool { return other.Type != c.Type }) {
		return what
	}
	return c.Type + ": " + what
}
