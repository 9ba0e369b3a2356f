package export_test

import (
	"fmt"

	"planreview/analysis/report"
)

// The reports here are constructed: no Terraform plans what they hold.

// manyChanges destroys n objects that are all different, for three causes.
func manyChanges(n int) *report.Report {
	unit := &report.Unit{Tool: "Terraform"}
	r := &report.Report{Units: []*report.Unit{unit}}
	for i := range 3 {
		r.Groups = append(r.Groups, &report.Group{ID: fmt.Sprint("group", i), Unit: unit, Title: fmt.Sprint("Cause ", i)})
	}
	for i := range n {
		c := &report.Change{
			Unit: unit, Subject: report.Resource, Address: fmt.Sprintf("aws_sqs_queue.jobs[%d]", i),
			Action: report.Delete, NeedsDecision: true, Likeness: uint64(i), Group: r.Groups[i%3],
			Diff: func(bool) []report.Line { return []report.Line{{Sign: "-", Spans: []report.Span{{Text: "name"}}}} },
		}
		r.Changes, c.Group.Changes = append(r.Changes, c), append(c.Group.Changes, c)
	}
	return r
}

// filledWith takes every text that a plan can influence from next.
func filledWith(next func() string) *report.Report {
	r := &report.Report{Warnings: []string{"a" + next()}, Skips: []string{next()}, Digest: "digest"}
	for i := range 2 {
		unit := &report.Unit{
			Name: fmt.Sprint(next(), i), Version: next(), Region: next(), Account: next(),
			Checks: []report.Check{{Address: next(), Status: next(), Messages: []string{next()}}},
		}
		source := &report.Snippet{File: next(), Line: 1, Text: next()}
		group := &report.Group{
			ID: fmt.Sprint("group", i), Unit: unit, Title: "a" + next(),
			Cause: report.Cause{Kind: report.CauseEdit, Origin: next(), Detail: "a" + next(), Source: source},
		}
		line := report.Line{Sign: " ", Spans: []report.Span{{Text: "a" + report.Printable(next())}}}
		for _, action := range []report.Action{report.Replace, report.Action(next())} {
			c := &report.Change{
				Unit: unit, Subject: report.Resource, Address: "a" + next(), Module: next(), Deposed: next(),
				Action: action, NeedsDecision: true, Summary: next(), MovedFrom: next(), Import: next(), Deferred: next(),
				Group: group, Triggers: []report.Trigger{{Path: next(), Text: "a" + next()}},
				Links: []report.Link{{Group: group, Attributes: []string{next()}, Text: next(), Source: source}},
				Diff:  func(bool) []report.Line { return []report.Line{line} },
			}
			r.Changes, group.Changes = append(r.Changes, c), append(group.Changes, c)
		}
		r.Findings = append(r.Findings, &report.Finding{
			Rule: fmt.Sprint("rule", i), Severity: report.High, Unit: unit, Change: group.Changes[0], Attribute: next(),
			Title: "a" + next(), Message: "a" + next(), Evidence: []string{"a" + next()}, Upstream: "upstream" + next(),
			Remedy: "a" + next(), Paste: "a" + next(), Source: source,
		})
		r.Units, r.Groups = append(r.Units, unit), append(r.Groups, group)
	}
	return r
}
