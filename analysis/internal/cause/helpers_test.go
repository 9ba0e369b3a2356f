package cause_test

import (
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

func analyze(t testing.TB, plan []byte, source string) *report.Report {
	t.Helper()
	r, err := analysis.Analyze([]analysis.Input{{Name: "plan.json", Data: plan, Source: source}}, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Warnings) > 0 {
		t.Fatal(r.Warnings)
	}
	return r
}

func fromJSON(t testing.TB, name string) *report.Report {
	t.Helper()
	return analyze(t, plantest.Named(t, name).JSON(t), "")
}

func withSource(t testing.TB, name string) *report.Report {
	t.Helper()
	c := plantest.Named(t, name)
	return analyze(t, c.JSON(t), c.SavedPlan())
}

// changeAt returns the change to the live object at address.
func changeAt(t testing.TB, r *report.Report, address string) *report.Change {
	t.Helper()
	for _, c := range r.Changes {
		if c.Subject == report.Resource && c.Address == address && c.Deposed == "" {
			return c
		}
	}
	t.Fatalf("no change at %s", address)
	return nil
}
