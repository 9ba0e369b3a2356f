package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"planreview/analysis/export"
	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/cmd/planreview/internal/forge"
)

// pipeline is one run of planreview ci.
type pipeline struct {
	*app
	options     review.CheckOptions
	waitQuietly bool
	forge       forge.Forge
	run         forge.Run
}

func newCICommand(a *app) *cobra.Command {
	p := &pipeline{app: a}
	var logPath nonEmpty
	cmd := &cobra.Command{
		Use:   "ci [--name NAME] [--wait-quietly] [--log APPLY_LOG] PLAN...",
		Short: "Post the note and judge the gate, in GitHub Actions or GitLab CI",
		Long: `Judge a plan by the sign-offs on its pull request, under the team file of the
branch that it goes into. Write planreview-NAME.bundle for the job to publish,
and planreview-NAME.md. Post the note, report the gate to the forge, and exit
as check does. With --log, post the diagnosis of a failed apply instead.`,
		Example: `  planreview ci --name prod tfplan
  planreview ci --name prod --log apply.log tfplan`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseFlags(cmd, "the forge tells it who has decided what, and under which rules", "config", "comments", "author", "review", "as"); err != nil {
				return err
			}
			if err := a.takePlans(cmd, args); err != nil {
				return err
			}
			a.name = cmp.Or(a.name, "default")
			if logPath != "" {
				return p.postDiagnosis(cmd.Context(), string(logPath))
			}
			return p.gate(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&p.waitQuietly, "wait-quietly", false, "on a pull request, exit with 0 while the gate only waits\nfor reviewers and its status on the forge says so")
	cmd.Flags().Var(&logPath, "log", "post the diagnosis of the failed apply in `APPLY_LOG`")
	addGateFlags(cmd, &p.options)
	return cmd
}

func (p *pipeline) connect(ctx context.Context) (err error) {
	if p.forge, err = forge.Open(ctx); err == nil {
		p.run, err = p.forge.Run(ctx)
	}
	return err
}

func (p *pipeline) gate(ctx context.Context) error {
	l, note, err := p.judge(ctx)
	if err != nil {
		note = export.UnjudgedNote(string(p.name))
		p.warn(p.saveNote(ctx, note))
		p.warn(p.report(ctx, forge.Failed, "The review could not be checked. The log of the job says why."))
		p.warn(p.putNote(ctx, note))
		// Only its text is kept, since an error that wraps a closed pipe would exit with 0.
		return errors.New(err.Error())
	}
	verdict, summary := p.verdict(l.review)
	// The status goes first, since it is what holds the merge.
	unreported := p.report(ctx, verdict, summary)
	p.warn(p.putNote(ctx, note))
	shut := p.check(l, p.options, p.howToReview())
	if shut == nil && p.run.Stage != forge.Merged {
		return unreported
	}
	p.warn(unreported)
	// Nobody can review in a merge queue, so waiting there would never end.
	isShownWaiting := verdict == forge.Waiting && p.run.Stage == forge.Proposed && !p.run.IsReadOnly && unreported == nil
	if p.waitQuietly && isShownWaiting {
		p.printLine("The status on the forge holds the merge until then.")
		return nil
	}
	return shut
}

// judge reads all that the gate needs, and writes the bundle and the note. It posts nothing.
func (p *pipeline) judge(ctx context.Context) (l *loaded, note string, err error) {
	// A job publishes its bundle even after a failure, and one from elsewhere must not pass for it.
	if err := os.Remove(p.file(".bundle")); err != nil && !errors.Is(err, os.ErrNotExist) {
		p.warn(err)
	}
	if err := p.connect(ctx); err != nil {
		return nil, "", err
	}
	p.writesBundle = true
	if l, err = p.analyze(ctx); err != nil {
		return nil, "", err
	}
	if err := p.writeFile(ctx, p.file(".bundle"), l, func(to io.Writer) error { return export.Bundle(to, l.report) }); err != nil {
		return nil, "", err
	}
	if l.review, err = p.openReview(ctx, l.report); err != nil {
		return nil, "", err
	}
	for _, warning := range slices.Concat(l.report.Warnings, l.review.Warnings()) {
		p.say("warning: " + warning)
	}
	p.explainSearch(l.report)
	var text strings.Builder
	if err := export.Write(&text, "markdown", l.report, l.review, export.Options{Diffs: true, Check: p.options, ReviewCommand: p.reviewCommand()}); err != nil {
		return nil, "", err
	}
	return l, text.String(), p.saveNote(ctx, text.String())
}

// verdict says where the gate stands. Its summary holds no text of the plan.
func (p *pipeline) verdict(r *review.Review) (forge.Verdict, string) {
	blockers, progress := r.Check(p.options), r.Progress()
	outlastsReview := func(b review.Blocker) bool { return b.Status == "" && b.Key == "" }
	switch {
	case len(blockers) == 0:
		return forge.Approved, "Passed: " + whyPassed(progress, p.options)
	case progress.Rejected > 0 && !p.options.FindingsOnly:
		return forge.Rejected, report.Plural(progress.Rejected, "change") + " rejected."
	case slices.ContainsFunc(blockers, outlastsReview):
		return forge.Rejected, "No approval can pass this plan. The note says why."
	}
	summary := fmt.Sprintf("%d of %s approved.", progress.Approved, report.Plural(progress.Changes, "change"))
	if progress.Approved == progress.Changes {
		summary = "A finding needs a note."
	}
	return forge.Waiting, summary + " " + p.howToReview()
}

func (p *pipeline) reviewCommand() string {
	if len(p.run.Pulls) == 0 {
		return ""
	}
	return fmt.Sprint("planreview pr ", p.run.Pulls[0].Number)
}

func (p *pipeline) howToReview() string {
	if len(p.run.Pulls) == 0 {
		return "No pull request made this commit, so open one to have the plan reviewed."
	}
	return "To review, run: " + p.reviewCommand()
}

func (p *pipeline) postDiagnosis(ctx context.Context, logPath string) error {
	diagnosis, err := p.diagnose(ctx, logPath)
	if err != nil {
		return err
	}
	note, err := export.DiagnosisNote(string(p.name), diagnosis)
	if err != nil {
		return err
	}
	p.warn(export.Diagnosis(p.stdout, diagnosis))
	p.warn(p.addToSummary(note))
	if err := p.connect(ctx); err != nil {
		return err
	}
	return p.putNote(ctx, note)
}

// file gives each name a file of its own, whatever characters the name has.
func (p *pipeline) file(extension string) string {
	return "planreview-" + url.QueryEscape(string(p.name)) + extension
}

func (p *pipeline) saveNote(ctx context.Context, note string) error {
	p.warn(p.addToSummary(note))
	return export.ToFile(ctx, p.file(".md"), func(to io.Writer) error {
		_, err := io.WriteString(to, note)
		return err
	})
}

func (p *pipeline) addToSummary(note string) error {
	path := p.getenv("GITHUB_STEP_SUMMARY")
	if path == "" {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(note + "\n")
	return errors.Join(err, file.Close())
}

// putNote leaves the note alone in a merge queue, whose plan is not the one that reviewers open.
func (p *pipeline) putNote(ctx context.Context, note string) error {
	if p.run.IsReadOnly || p.run.Stage == forge.Queued || len(p.run.Pulls) == 0 {
		return nil
	}
	if err := p.forge.PutNote(ctx, p.run.Pulls[0], note); err != nil {
		return fmt.Errorf("the note was not posted: %w", err)
	}
	return nil
}

func (p *pipeline) report(ctx context.Context, verdict forge.Verdict, summary string) error {
	if p.run.IsReadOnly || p.run.Commit == "" {
		return nil
	}
	if err := p.forge.Report(ctx, p.run.Commit, forge.Gate{Name: string(p.name), Verdict: verdict, Summary: summary, URL: p.run.URL}); err != nil {
		return fmt.Errorf("the gate was not reported: %w", err)
	}
	return nil
}

func (p process) warn(err error) {
	if err != nil {
		p.say("warning: " + err.Error())
	}
}
