package ui

import (
	"testing"

	"planreview/analysis"
	"planreview/analysis/review"
)

func TestTheScreenSaysWhatAChangeStillNeeds(t *testing.T) {
	const rules = "approvals { required = 2 }\nrule \"iam\" {\ntypes = [\"aws_iam_*\"]\napprovers = [\"cy\"]\n}"
	r, err := analysis.Analyze([]analysis.Input{planned(t, "hidden-edit")}, analysis.Options{Team: &analysis.TeamFile{Data: []byte(rules)}})
	must(t, err)
	path := newTeam(t).path
	as := func(author string) *driver { return openAs(t, review.Options{Path: path, Author: author}, r) }
	as("ana").sees("0 of 2, needs cy").keys("A y").decided(0, 0).sees("All reviewed", "1 of 2, needs cy")
	as("cy").sees("1 of 2, needs cy").keys("A y").decided(4, 0).misses("needs cy")
}
