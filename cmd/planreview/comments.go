package main

import (
	"fmt"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// readComments reads --comments, and returns nil without it.
func (a *app) readComments(r *report.Report) (*review.Comments, error) {
	if a.comments == "" {
		return nil, nil
	}
	data, err := readFile(string(a.comments))
	if err != nil {
		return nil, fmt.Errorf("--comments cannot be read: %w\nWrite the file with: gh pr view --json comments", err)
	}
	return &review.Comments{Name: string(a.comments), Data: data, Alone: a.signOffsOnly(r)}, nil
}

// signOffsOnly reports whether this run gives a verdict that the review file must
// not sway. The default one lies in the checkout, which the pull request's author
// writes, so only a file that --review names approves beside --comments.
func (a *app) signOffsOnly(r *report.Report) bool {
	return a.givesVerdict && a.comments != "" && a.reviewFile == "" && r.Bundle == nil
}
