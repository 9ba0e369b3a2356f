package ui

import (
	"bytes"
	"testing"

	"planreview/analysis"
	"planreview/analysis/export"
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

func TestABundleOpensOnTheScreenAndOffersItsSignOff(t *testing.T) {
	var bundle bytes.Buffer
	must(t, export.Bundle(&bundle, analyze(t, planned(t, "hidden-edit"))))
	d := newTeam(t).opens("ana", analysis.Input{Name: "review.bundle", Data: bundle.Bytes()})
	t.Chdir(t.TempDir())
	d.keys("A y").decided(4, 0).keys("x").sees("Copy the sign-off").keys("j enter").sees("Wrote")
	if note := readFile(t, exportName+".md"); !bytes.Contains(note, []byte("<!-- planreview-sign-off")) {
		t.Errorf("the note is %s", note)
	}
}
