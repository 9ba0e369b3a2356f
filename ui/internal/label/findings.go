package label

import (
	"slices"

	"planreview/analysis/report"
	"planreview/ui/internal/text"
)

// GravestFirst puts a failing apply before all else of its severity.
func GravestFirst(a, b *report.Finding) int {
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

// FindingsOf lists the findings on the changes, the gravest first.
func FindingsOf(changes []*report.Change) []*report.Finding {
	var findings []*report.Finding
	for _, c := range changes {
		findings = append(findings, c.Findings...)
	}
	slices.SortStableFunc(findings, GravestFirst)
	return findings
}

// FindingTone is the colour of the finding's severity.
func FindingTone(f *report.Finding) text.Tone {
	switch {
	case f.Skipped || f.Severity == report.Low:
		return text.Muted
	case f.Severity == report.Medium:
		return text.Caution
	}
	return text.Danger
}

// FindingMark tells the severity without colour.
func FindingMark(f *report.Finding) text.Line {
	return FindingTone(f).Text([]string{"i", "!", "!!"}[gravity(f)])
}

// Finding names a finding that occurs so many times.
func Finding(f *report.Finding, times int) text.Line {
	return text.Cat(FindingMark(f), FindingTone(f).Text(" "+Times(times)+f.Title))
}
