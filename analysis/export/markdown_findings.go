package export

import (
	"fmt"
	"slices"
	"strings"

	"planreview/analysis/report"
)

func (m markdownWriter) findings() *list {
	folded := report.FoldFindings(m.report.Findings)
	findings := listOf(essential, "finding", folded, func(alike []*report.Finding) block {
		text := "#### " + times(len(alike)) + prose(alike[0].Title) + "\n\n" +
			paragraph(capitalized(m.describeFindings(alike))+"; rule "+code(alike[0].Rule))
		explanations := byExplanation(alike)
		first, others := explanations[:1], explanations[1:]
		return block{text, []*list{
			findingList(essential, first),
			findingList(useful, others).between(details(fmt.Sprintf("%d more like it", len(alike)-len(first[0])))),
		}}
	})
	findings.rest = func(from int) string { return countFindings(folded[from:]) }
	return findings.between(section("Findings"), "")
}

func findingList(p priority, explanations [][]*report.Finding) *list {
	findings := listOf(p, "finding", explanations, explanation)
	findings.rest = func(from int) string { return countFindings(explanations[from:]) }
	return findings
}

func countFindings(folded [][]*report.Finding) string {
	return report.Plural(len(slices.Concat(folded...)), "more finding")
}

func explanation(same []*report.Finding) block {
	f := same[0]
	text := paragraph(prose(f.Message)) +
		bullet(0, labelled("Evidence: ", prose(strings.Join(f.Evidence, " ")))) +
		bullet(0, labelled("Fed by ", code(f.Upstream)))
	if f.Source != nil {
		text += bullet(0, "Source: "+code(position(f.Source)))
	}
	text += bullet(0, labelled("**Remedy:** ", prose(f.Remedy))) + "\n" + fence("", pastes(same))
	if len(same) == 1 {
		return block{text: code(target(f)) + " — " + text}
	}
	targets := listOf(essential, "finding", same, func(f *report.Finding) block { return block{text: bullet(0, code(target(f)))} })
	return block{lists: []*list{targets.between("", "\n"+text)}}
}
