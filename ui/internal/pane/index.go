package pane

import (
	"slices"
	"strings"

	"planreview/analysis/report"
	"planreview/ui/internal/label"
)

// Index holds the text that a search reads, in lower case.
type Index struct {
	// changes follows the order of the report's changes.
	changes []indexed
	causes  map[*report.Group]string
	// asked holds the last query, and before it those that it starts with.
	asked []answer
}

type indexed struct {
	// text is the change's own text up to own, and its explanation from there on.
	text string
	own  int
}

// answer says where each change's text first holds a query, or -1.
type answer struct {
	query  string
	starts []int
}

// starts answers a query. It cannot start earlier than what it extends, so typing reads each text about once.
func (x *Index) starts(query string) []int {
	x.asked = slices.DeleteFunc(x.asked, func(a answer) bool { return !strings.HasPrefix(query, a.query) })
	starts := make([]int, len(x.changes))
	if n := len(x.asked); n > 0 && x.asked[n-1].query == query {
		return x.asked[n-1].starts
	} else if n > 0 {
		copy(starts, x.asked[n-1].starts)
	}
	for i, from := range starts {
		if from < 0 {
			continue
		}
		if starts[i] = strings.Index(x.changes[i].text[from:], query); starts[i] >= 0 {
			starts[i] += from
		}
	}
	x.asked = append(x.asked, answer{query, starts})
	return starts
}

// names is what a change is found by without its diff.
func names(c *report.Change) string {
	names := []string{c.Unit.Name, c.Label(), c.MovedFrom, c.Summary}
	for _, run := range c.Runs {
		names = append(names, run.Text())
	}
	return report.Printable(strings.Join(names, "  "))
}

// explanation is what the details say about a change, besides the change itself.
func explanation(c *report.Change, remarks []string) string {
	texts := append([]string{c.Outcome(), c.Import}, remarks...)
	for _, link := range c.Links {
		texts = append(texts, link.Text)
	}
	for _, trigger := range c.Triggers {
		texts = append(texts, trigger.Text)
	}
	for _, f := range c.Findings {
		texts = append(append(texts, f.Title, f.Rule, f.Message, f.Remedy, f.Paste), f.Evidence...)
	}
	return report.Printable(strings.Join(texts, "  "))
}

// causeText is what the details say about a cause, with its edits of the code.
func causeText(g *report.Group) string {
	texts := []string{g.Title, g.What, g.Cause.Detail}
	for _, edit := range g.CodeEdits {
		texts = append(texts, edit.Position(), edit.Summary, edit.Old, edit.New)
	}
	return strings.ToLower(strings.Join(texts, "\n"))
}

// buildIndex reads masked diffs only, so no search can confirm a guess at a secret.
func buildIndex(changes []*report.Change) *Index {
	index := &Index{changes: make([]indexed, len(changes)), causes: map[*report.Group]string{}}
	var all []byte
	for i, c := range changes {
		all = append(all[:0], names(c)...)
		var remarks []string
		for _, line := range c.Diff(true) {
			all = append(all, '\n')
			for _, span := range line.Spans {
				if span.Role != report.Remark {
					all = append(all, span.Text...)
				} else {
					remarks = append(remarks, span.Text)
				}
			}
		}
		for _, line := range label.Highlights(c, Farthest) {
			all = append(append(all, '\n'), line.String()...)
		}
		own := strings.ToLower(string(all))
		index.changes[i] = indexed{own + "\n" + strings.ToLower(explanation(c, remarks)), len(own)}
		if _, known := index.causes[c.Group]; !known {
			index.causes[c.Group] = causeText(c.Group)
		}
	}
	return index
}
