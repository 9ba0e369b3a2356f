package export_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"planreview/analysis"
	"planreview/analysis/export"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
	"planreview/analysis/review"
)

func analyze(t testing.TB, inputs ...analysis.Input) *report.Report {
	t.Helper()
	r, err := analysis.Analyze(inputs, analysis.Options{})
	must(t, err)
	return r
}

func inputOf(t testing.TB, c plantest.Case) analysis.Input {
	return analysis.Input{Name: "plan.json", Data: c.JSON(t), Source: c.SavedPlan()}
}

func named(t testing.TB, name string) *report.Report {
	t.Helper()
	return analyze(t, inputOf(t, plantest.Named(t, name)))
}

// asUnits reviews cases together, each as a unit of its name.
func asUnits(t testing.TB, names ...string) *report.Report {
	t.Helper()
	var inputs []analysis.Input
	for _, name := range names {
		inputs = append(inputs, analysis.Input{Name: name, Unit: name, Data: plantest.Named(t, name).JSON(t)})
	}
	return analyze(t, inputs...)
}

// reviewBy opens a review at a fixed time. With no path it lives in memory.
func reviewBy(t testing.TB, r *report.Report, author, path string) *review.Review {
	t.Helper()
	now := func() time.Time { return time.Date(2026, 3, 1, 10, 0, 0, 0, time.UTC) }
	rv, err := review.Open(r, review.Options{Path: path, Author: author, Now: now})
	must(t, err)
	return rv
}

func unreviewed(t testing.TB, r *report.Report) *review.Review {
	return reviewBy(t, r, "dev@example.com", "")
}

func groups(selected ...*report.Group) review.Selection { return review.Selection{Groups: selected} }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func written(t testing.TB, format string, r *report.Report, rv *review.Review, options export.Options) string {
	t.Helper()
	var out strings.Builder
	must(t, export.Write(&out, format, r, rv, options))
	return out.String()
}

// inOrder checks that text has the phrases, one after the other.
func inOrder(t testing.TB, text string, phrases ...string) {
	t.Helper()
	rest := text
	for _, phrase := range phrases {
		var found bool
		if _, rest, found = strings.Cut(rest, phrase); !found {
			t.Fatalf("%q is missing, or out of order, in:\n%s", phrase, text)
		}
	}
}

// isWhole reports whether a format tells of the whole review.
func isWhole(format string) bool { return format != "sarif" && format != "targets" }

func TestEveryFormatNamesEveryChangeAndNoSecret(t *testing.T) {
	for _, c := range plantest.All(t) {
		r := analyze(t, inputOf(t, c))
		for _, format := range export.Formats() {
			text := written(t, format, r, unreviewed(t, r), export.Options{Diffs: true})
			for _, change := range r.Changes {
				if isWhole(format) && !strings.Contains(strings.ReplaceAll(text, `\"`, `"`), change.Address) {
					t.Errorf("%s as %s lacks %s", c.Name, format, change.Address)
				}
			}
			for _, secret := range c.Expected(t).Secrets {
				if strings.Contains(text, secret) {
					t.Errorf("%s as %s shows %s", c.Name, format, secret)
				}
			}
		}
	}
}

func TestSecretsThatOnlyTheSourceHoldsReachNoExport(t *testing.T) {
	c := plantest.Case{Dir: filepath.Join(plantest.Root(t), "testdata", "sources", "every-syntax")}
	r := analyze(t, inputOf(t, c))
	var all strings.Builder
	for _, format := range export.Formats() {
		all.WriteString(written(t, format, r, unreviewed(t, r), export.Options{Diffs: true}))
	}
	for _, change := range r.Changes {
		must(t, export.Why(&all, change))
	}
	inOrder(t, all.String(), "main.tf:")
	for _, secret := range []string{"CANARY", `"4711"`, r.Units[0].SourceHash} {
		if strings.Contains(all.String(), secret) {
			t.Errorf("an export shows %s", secret)
		}
	}
}

func TestAPlanGivesTheSameBytesHoweverItArrived(t *testing.T) {
	data := plantest.Named(t, "stateful-knock-on").JSON(t)
	fromFile, piped := analyze(t, analysis.Input{Name: "a.json", Data: data}), analyze(t, analysis.Input{Name: "stdin", Data: data})
	for _, format := range export.Formats() {
		options := export.Options{Diffs: true}
		if written(t, format, fromFile, unreviewed(t, fromFile), options) != written(t, format, piped, unreviewed(t, piped), options) {
			t.Errorf("the %s exports differ", format)
		}
	}
}

func TestEveryFormatShowsOverridesOrphanedNotesSkipsAndWarnings(t *testing.T) {
	path := filepath.Join(t.TempDir(), "planreview.jsonl")
	earlier := named(t, "newer-ami")
	must(t, reviewBy(t, earlier, "first", path).Note(groups(earlier.Groups[0]), "Rolls the nodes"))

	in := inputOf(t, plantest.Named(t, "stateful-knock-on"))
	in.Source = "nowhere"
	r, err := analysis.Analyze([]analysis.Input{in}, analysis.Options{SkipRules: analysis.RuleNames()[:1]})
	must(t, err)
	must(t, reviewBy(t, r, "objector", path).Reject(groups(r.Groups[0]), ""))
	rv := reviewBy(t, r, "lifter", path)
	must(t, rv.Override(groups(r.Groups[0]), "They are away"))

	for _, format := range slices.DeleteFunc(export.Formats(), func(format string) bool { return !isWhole(format) }) {
		text := written(t, format, r, rv, export.Options{})
		for _, phrase := range []string{"Rolls the nodes", "They are away", "objector", "lifter", r.Skips[0], "nowhere is set aside"} {
			inOrder(t, text, phrase)
		}
	}
}

func TestTheVerdictAgreesWithTheGate(t *testing.T) {
	r := named(t, "stateful-knock-on")
	rv := unreviewed(t, r)
	verdictIs := func(r *report.Report, rv *review.Review, word string, passes bool) {
		t.Helper()
		inOrder(t, written(t, "text", r, rv, export.Options{}), "Review: "+word+".")
		inOrder(t, written(t, "markdown", r, rv, export.Options{}), "## Plan review: "+word+"\n")
		if got := decoded(t, r, rv).Review.Passes; got != passes || passes != (len(rv.Check(review.CheckOptions{})) == 0) {
			t.Errorf("%s: the JSON says that passes is %v", word, got)
		}
	}
	verdictIs(r, rv, "Not yet approved", false)
	must(t, rv.Approve(rv.All(), ""))
	verdictIs(r, rv, "Not yet approved", false) // Its findings are not answered.
	must(t, rv.Note(rv.All(), "The data is copied."))
	verdictIs(r, rv, "Approved", true)
	must(t, rv.Reject(groups(r.Groups[1]), ""))
	verdictIs(r, rv, "Rejected", false)

	empty, errored := named(t, "empty"), named(t, "errored")
	verdictIs(empty, unreviewed(t, empty), "Nothing to approve", true)
	verdictIs(errored, unreviewed(t, errored), "Cannot be applied", false)
}

func TestAnUnknownFormatListsTheKnownOnes(t *testing.T) {
	r := named(t, "empty")
	err := export.Write(io.Discard, "yaml", r, unreviewed(t, r), export.Options{})
	if err == nil || !strings.Contains(err.Error(), "markdown, json, text") {
		t.Errorf("got %v", err)
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, io.ErrClosedPipe }

func TestAFailedWriteIsReported(t *testing.T) {
	r := manyChanges(300)
	for _, format := range export.Formats() {
		if err := export.Write(closedPipe{}, format, r, unreviewed(t, r), export.Options{}); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v", format, err)
		}
	}
}

// BenchmarkWrite exports the plan that PLANREVIEW_BENCH_PLAN names, or a small one.
func BenchmarkWrite(b *testing.B) {
	data := plantest.Named(b, "deep-cascade").JSON(b)
	if path := os.Getenv("PLANREVIEW_BENCH_PLAN"); path != "" {
		data = plantest.Case{}.Read(b, path)
	}
	r := analyze(b, analysis.Input{Name: "plan.json", Data: data})
	rv := unreviewed(b, r)
	for _, format := range export.Formats() {
		b.Run(format, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(b, export.Write(io.Discard, format, r, rv, export.Options{}))
			}
		})
	}
}
