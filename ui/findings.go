package ui

import (
	"slices"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// gravestFirst puts a failing apply before all else of its severity.
func gravestFirst(a, b *report.Finding) int {
	rank := func(f *report.Finding) int {
		if f.Kind == report.ApplyFailure {
			return 2*gravity(f) + 1
		}
		return 2 * gravity(f)
	}
	return rank(b) - rank(a)
}

func gravity(f *report.Finding) int {
	switch f.Severity {
	case report.High:
		return 2
	case report.Medium:
		return 1
	}
	return 0
}

// findingsOf lists the findings on the changes, the gravest first.
func findingsOf(changes []*report.Change) []*report.Finding {
	var findings []*report.Finding
	for _, c := range changes {
		findings = append(findings, c.Findings...)
	}
	slices.SortStableFunc(findings, gravestFirst)
	return findings
}

func findingTone(f *report.Finding) text.Tone {
	switch {
	case f.Skipped || f.Severity == report.Low:
		return text.Muted
	case f.Severity == report.Medium:
		return text.Caution
	}
	return text.Danger
}

// findingMark tells the severity without colour.
func findingMark(f *report.Finding) text.Line {
	return findingTone(f).Text([]string{"i", "!", "!!"}[gravity(f)])
}

// findingTitle names a finding that occurs so many times.
func findingTitle(f *report.Finding, times int) text.Line {
	return text.Cat(findingMark(f), findingTone(f).Text(" "+timesPrefix(times)+f.Title))
}
