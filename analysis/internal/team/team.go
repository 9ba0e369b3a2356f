// Package team owns the team file: reading it, and what its rules and exceptions
// say of a plan's changes. Counting approvals is the review's job.
package team

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/hashicorp/hcl/v2"
	"github.com/zclconf/go-cty/cty/function"

	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// File is a team file that has been read.
type File struct {
	name       string
	required   int
	from       []string
	rules      []*rule
	exceptions []*exception
	functions  map[string]function.Function
}

type effect string

const (
	forbid  effect = "forbid"
	warn    effect = "warn"
	approve effect = "approve"
)

type rule struct {
	name string
	at   hcl.Range
	filter
	onlyAttributes []string
	// when is nil without a condition.
	when      hcl.Expression
	effect    effect
	severity  report.Severity
	message   string
	approvers []string
}

type exception struct {
	rule string
	at   hcl.Range
	filter
	reason string
	// expires is the start of the last day on which it holds.
	expires time.Time
}

// Judge applies the file to one unit, which the file calls name. It returns the
// findings, with those of the team's rules added. Units may be judged at once.
func (f *File) Judge(p *prepared.Plan, name string, findings []*report.Finding) []*report.Finding {
	approving := map[*report.Change]string{}
	for _, c := range p.Changes {
		if !c.Shown.NeedsDecision {
			continue
		}
		s := &subject{change: c, unit: name}
		for _, r := range f.rules {
			v := r.judge(s, f.functions)
			if !v.applies {
				continue
			}
			if r.approvers != nil {
				c.Shown.Owners = append(c.Shown.Owners, report.Ownership{Rule: r.name, Approvers: r.approvers})
			}
			switch {
			case r.effect == forbid, r.effect == warn:
				findings = append(findings, r.finding(p, c.Shown, v))
			case r.effect == approve && v.doubt == "" && approving[c.Shown] == "":
				approving[c.Shown] = r.name
			}
		}
	}
	for _, finding := range findings {
		if finding.Severity != report.Low {
			delete(approving, finding.Change)
		}
	}
	for c, name := range approving {
		if slices.Contains(approvable(), c.Action) && c.Owners == nil {
			c.ApprovedByRule = name
		}
	}
	return findings
}

// approvable lists the actions that take nothing away.
func approvable() []report.Action {
	return []report.Action{report.Create, report.Update, report.Move, report.Import}
}

// Except skips each finding that an exception lifts on that day, and says why.
func (f *File) Except(findings []*report.Finding, unit string, now time.Time) {
	for _, finding := range findings {
		if e := f.exceptionFor(finding, unit, func(e *exception) bool { return e.holds(now) }); e != nil {
			finding.Skipped, finding.Exception = true, e.reason
		}
	}
}

func (f *File) exceptionFor(finding *report.Finding, unit string, admits func(*exception) bool) *exception {
	for _, e := range f.exceptions {
		if e.rule == finding.Rule && admits(e) && e.covers(finding.Change, unit) {
			return e
		}
	}
	return nil
}

func (e *exception) holds(now time.Time) bool { return now.Before(e.expires.AddDate(0, 0, 1)) }

// Describe tells the report what the file asks, which exceptions are in use, and
// which would be had they not expired.
func (f *File) Describe(r *report.Report, nameOf func(*report.Unit) string, now time.Time) {
	r.Team = &report.Team{File: filepath.Base(f.name), Required: f.required, From: f.from}
	for _, rule := range f.rules {
		r.Team.Owners = append(r.Team.Owners, rule.approvers...)
	}
	slices.Sort(r.Team.Owners)
	r.Team.Owners = slices.Compact(r.Team.Owners)

	uses := map[*exception]int{}
	for _, finding := range r.Findings {
		uses[f.exceptionFor(finding, nameOf(finding.Unit), func(e *exception) bool { return e.holds(now) == (finding.Exception != "") })]++
	}
	for _, e := range f.exceptions {
		switch day := e.expires.Format(time.DateOnly); {
		case uses[e] == 0:
		case e.holds(now):
			r.Team.Exceptions = append(r.Team.Exceptions, report.Exception{Rule: e.rule, Reason: r.Mask(e.reason), Expires: day, Findings: uses[e]})
		default:
			r.Warnings = append(r.Warnings, fmt.Sprintf("%s: the exception to %s expired on %s, and lifts nothing: renew it or delete it", place(e.at), e.rule, day))
		}
	}
	for _, finding := range r.Findings {
		finding.Exception = r.Mask(finding.Exception)
	}
}

// place leaves out the folder, which differs from machine to machine.
func place(at hcl.Range) string {
	return fmt.Sprintf("%s:%d", filepath.Base(at.Filename), at.Start.Line)
}

func listOf[Word ~string](words []Word) string {
	var list strings.Builder
	for i, word := range words {
		if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(string(word))
	}
	return list.String()
}
