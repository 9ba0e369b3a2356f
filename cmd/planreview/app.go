package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"planreview/analysis"
	"planreview/analysis/report"
	"planreview/analysis/review"
)

// app is one run of the program: its surroundings, and what all commands share.
type app struct {
	process
	plans                                       []string
	reviewFile, reviewer, source, base, against nonEmpty
	skipRules                                   []string
	config, proposer, name, comments            nonEmpty
	mouse, planOnly                             bool
	// givesVerdict is set by the commands whose answer CI acts on.
	givesVerdict bool
	// writesBundle is set by the commands that need every diff of the plan.
	writesBundle bool
	// postSignOff is set where the screen can post on a pull request.
	postSignOff func(signOff string, verdict review.Verdict) error
}

// loaded is an analysed plan with its review.
type loaded struct {
	inputs []inputTrace
	report *report.Report
	review *review.Review
}

// request says what a command needs loaded.
type request struct {
	inputs []analysis.Input
	// reviewPath is empty for a review that is kept in memory.
	reviewPath string
	team       *analysis.TeamFile
	against    *analysis.Other
	warnings   []string
	// pull is set where the sign-offs come from the forge, and not from --comments.
	pull *pullComments
}

// pullComments is what the forge says of a pull request.
type pullComments struct {
	comments *review.Comments
	authors  []string
}

// gatherer collects a request, and names each stage that may take a while.
type gatherer func(ctx context.Context, progress func(stage string)) (request, error)

// takePlans notes the PLAN arguments. It prints the usage rather than wait for
// someone to type a plan.
func (a *app) takePlans(cmd *cobra.Command, args []string) error {
	a.plans = args
	if len(args) == 0 {
		a.plans = []string{stdinArgument}
	}
	if a.readsStdin() && isTerminal(a.stdin) {
		a.say("no plan was given: name one, or pipe it in")
		if saved := a.lastSavedPlan(); saved != "" {
			a.say("the last one that planreview plan saved here is " + report.ShellQuote(saved))
			return errUsageShown
		}
		fmt.Fprint(a.stderr, "\n", cmd.UsageString())
		return errUsageShown
	}
	return nil
}

// open loads the PLAN arguments for a command that has no screen.
func (a *app) open(cmd *cobra.Command, args []string) (*loaded, error) {
	if err := a.takePlans(cmd, args); err != nil {
		return nil, err
	}
	return a.loadAndWarn(cmd.Context(), a.gather)
}

// loadAndWarn is load with its progress and its warnings on standard error.
func (a *app) loadAndWarn(ctx context.Context, gather gatherer) (*loaded, error) {
	line := startProgress(a.process)
	l, err := a.load(ctx, gather, line.set)
	line.stop()
	if err != nil {
		return nil, err
	}
	for _, warning := range slices.Concat(l.report.Warnings, l.review.Warnings()) {
		a.say("warning: " + warning)
	}
	a.explainSearch(l.report)
	return l, nil
}

func (a *app) load(ctx context.Context, gather gatherer, progress func(stage string)) (*loaded, error) {
	wanted, err := gather(ctx, progress)
	if err != nil {
		return nil, err
	}
	// Using wanted after Analyze would keep the plans' bytes in memory, and nearly double the peak.
	l, reviewPath, warnings, pull := &loaded{inputs: tracesOf(wanted.inputs)}, wanted.reviewPath, wanted.warnings, wanted.pull
	options := a.options(wanted.inputs, progress)
	options.Team, options.Name, options.Against = wanted.team, string(a.name), wanted.against
	if wanted.against != nil {
		l.inputs = append(l.inputs, tracesOf(wanted.against.Inputs)...)
	}
	l.report, err = analysis.Analyze(wanted.inputs, options)
	if err != nil {
		return nil, err
	}
	l.report.Warnings = append(l.report.Warnings, warnings...)
	progress("Reading the review")
	if pull != nil {
		l.review, err = review.Open(l.report, review.Options{Path: reviewPath, Author: a.author(ctx), Proposers: pull.authors, Comments: pull.comments})
		return l, err
	}
	comments, err := a.readComments(l.report)
	if err != nil {
		return nil, err
	}
	l.review, err = review.Open(l.report, review.Options{Path: reviewPath, Author: a.author(ctx), Proposers: a.proposers(), Comments: comments})
	return l, err
}

// explainSearch says why code that was looked for is not used. It is no warning, since
// the review is right without that code.
func (a *app) explainSearch(r *report.Report) {
	if remark := r.SearchRemark(); remark != "" {
		a.say("note: " + remark)
	}
}

// suggestSource names the flag where the evidence ended for want of it.
func (a *app) suggestSource(r *report.Report) {
	wouldHelp := func(unit *report.Unit) bool { return unit.SourceWouldHelp && unit.Source == "" }
	if r.Bundle != nil || a.planOnly || r.SearchRemark() != "" {
		return
	}
	if a.source == "" && slices.ContainsFunc(r.Units, wouldHelp) {
		form := "JSON"
		if r.HasText() {
			form = "text"
		}
		a.say("hint: the " + form + " leaves out some of the evidence; add --source with the saved plan or the configuration folder")
	}
}
