package ui

import (
	"slices"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

// diff writes the change's diff, or as many of its lines as are wanted.
func (w *writer) diff(c *report.Change, indent, wanted int) {
	lines := c.Diff(w.unfolded)
	shown := w.shown(len(lines), wanted)
	remarks := w.attributeRemarks(c)
	for _, line := range lines[:shown] {
		w.folds = w.folds || line.Hidden > 0
		lead := text.Cat(text.Space(indent+2*line.Depth), signTone(line.Sign).Text(line.Sign+" "))
		var body text.Line
		for _, span := range line.Spans {
			body = append(body, spanTone(span.Role, line.Sign).Text(span.Text)...)
		}
		if line.Hidden == 0 {
			body = text.Cat(body, remarks[line.Attribute])
			delete(remarks, line.Attribute)
		}
		w.code(lead, body, line.Language)
	}
	if shown < len(lines) {
		w.fold(indent+2, report.Plural(len(lines)-shown, "more line"))
	}
}

// attributeRemarks says which attributes differ from what was approved and,
// where a change has several causes, which is due to which.
func (w *writer) attributeRemarks(c *report.Change) map[string]text.Line {
	remarks := map[string]text.Line{}
	if w.review.Status(c) == review.Stale {
		for _, attribute := range w.review.Differences(c) {
			remarks[attribute] = text.Caution.Textf("  %s not as approved", statusGlyph(review.Stale))
		}
	}
	if len(c.AlsoGroups) == 0 {
		return remarks
	}
	named := map[string][]*report.Group{}
	for _, link := range c.Links {
		for _, attribute := range link.Attributes {
			if !slices.Contains(named[attribute], link.Group) {
				named[attribute] = append(named[attribute], link.Group)
				remarks[attribute] = text.Cat(remarks[attribute], text.Comment.Text("  ← "+link.Group.Title))
			}
		}
	}
	return remarks
}

func signTone(sign string) text.Tone {
	switch sign {
	case "+":
		return text.Added
	case "-":
		return text.Removed
	case "~":
		return text.Updated
	}
	return text.Muted
}

func spanTone(role report.Role, sign string) text.Tone {
	switch role {
	case report.Name:
		if sign != " " {
			return text.Plain
		}
	case report.Old:
		return text.Removed
	case report.New:
		return text.Added
	case report.Code:
		if sign == "-" {
			return text.Removed
		}
		return text.Code
	case report.ChangedCode:
		if sign == "-" {
			return text.RemovedWord
		}
		return text.AddedWord
	case report.NotYetKnown, report.Masked:
		return text.Comment
	case report.Caution:
		return text.Caution
	case report.Danger:
		return text.Danger
	}
	return text.Muted
}
