package ui

import (
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

// diff writes the change's diff, or as many of its lines as are wanted.
func (w *writer) diff(c *report.Change, indent, wanted int) {
	lines := c.Diff(w.unfolded)
	shown := w.shown(len(lines), wanted)
	unmarked := slices.Clone(w.review.Differences(c))
	for _, line := range lines[:shown] {
		body, comments := diffText(line)
		if line.Hidden > 0 {
			w.folds = true
		} else if at := slices.Index(unmarked, line.Attribute); at >= 0 {
			unmarked = slices.Delete(unmarked, at, at+1)
			comments = append(comments, text.Caution.Textf("%s not as approved", statusGlyph(review.Stale)))
		}
		lead := text.Cat(text.Space(indent+2*line.Depth), signTone(line.Sign).Text(line.Sign+" "))
		// A comment that would be torn in two gets a line of its own.
		for len(comments) > 0 && lead.Width()+body.Width()+2+comments[0].Width() <= w.width {
			body, comments = text.Cat(body, text.Space(2), comments[0]), comments[1:]
		}
		w.code(lead, body, line.Language)
		for _, comment := range comments {
			w.hang(text.Space(lead.Width()+2), comment)
		}
	}
	if shown < len(lines) {
		w.fold(indent+2, report.Plural(len(lines)-shown, "line"))
	}
}

// diffText parts a line from the comments at its end.
func diffText(line report.Line) (body text.Line, comments []text.Line) {
	for _, span := range line.Spans {
		tone := spanTone(span.Role, line.Sign)
		remark := span.Role == report.Remark || span.Role == report.Caution || span.Role == report.Danger
		switch {
		case remark && strings.HasPrefix(span.Text, "  # "):
			comments = append(comments, tone.Text(span.Text[2:]))
		case len(comments) > 0:
			comments[len(comments)-1] = append(comments[len(comments)-1], tone.Text(span.Text)...)
		default:
			body = append(body, tone.Text(span.Text)...)
		}
	}
	return body, comments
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
