// Package hazardtest owns running the rules in tests, on real plans and on
// constructed ones for what no provider at hand can plan.
package hazardtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

// Findings is all that the rules found in one plan.
type Findings struct {
	t   testing.TB
	All []*report.Finding
}

// In reviews the JSON of a real plan in testdata.
func In(t testing.TB, name string) Findings {
	t.Helper()
	return InJSON(t, plantest.Named(t, name).JSON(t), "")
}

// WithSource reviews a real plan in testdata together with its saved plan.
func WithSource(t testing.TB, name string) Findings {
	t.Helper()
	c := plantest.Named(t, name)
	return InJSON(t, c.JSON(t), c.SavedPlan())
}

// InJSON reviews a plan, with a source unless that is empty.
func InJSON(t testing.TB, data []byte, source string) Findings {
	t.Helper()
	r, err := analysis.Analyze([]analysis.Input{{Name: "plan.json", Data: data, Source: source}}, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if len(r.Warnings) > 0 {
		t.Fatal(r.Warnings)
	}
	return Findings{t, r.Findings}
}

// Expect checks that a rule found exactly what is wanted, each written as
// "ADDRESS SEVERITY CONFIDENCE". It returns the first that is wanted.
func (f Findings) Expect(r rule.Rule, wanted ...string) Finding {
	f.t.Helper()
	var found []string
	first := Finding{t: f.t}
	for _, finding := range f.All {
		if finding.Rule != r.Name {
			continue
		}
		address := "plan"
		if finding.Change != nil {
			address = finding.Change.Address
		}
		found = append(found, fmt.Sprint(address, " ", finding.Severity, " ", finding.Confidence))
		if len(wanted) > 0 && found[len(found)-1] == wanted[0] && first.Finding == nil {
			first.Finding = finding
		}
	}
	if slices.Sort(found); !slices.Equal(found, slices.Sorted(slices.Values(wanted))) {
		f.t.Fatalf("%s found %q, want %q", r.Name, found, wanted)
	}
	return first
}

// Finding is one finding under test.
type Finding struct {
	t testing.TB
	*report.Finding
}

// Says checks that each phrase stands somewhere in the finding.
func (f Finding) Says(phrases ...string) {
	f.t.Helper()
	for _, phrase := range phrases {
		if text := Text(f.Finding); !strings.Contains(text, phrase) {
			f.t.Errorf("the finding does not say %q:\n%s", phrase, text)
		}
	}
}

// Text joins all that a finding shows.
func Text(f *report.Finding) string {
	lines := append([]string{f.Title, f.Message, f.Attribute, "upstream " + f.Upstream, f.Remedy, f.Paste}, f.Evidence...)
	if f.Source != nil {
		lines = append(lines, f.Source.Text)
	}
	return strings.Join(lines, "\n")
}

// Change is an entry of a constructed plan, which no Terraform wrote. All but
// Type and Actions is JSON, and may be left out.
type Change struct {
	// Type gives the address TYPE.this, unless there is a Name.
	Type, Name string
	// Actions is, say, "delete,create". It follows from Before and After if empty.
	Actions                string
	Before, After, Unknown string
	Sensitive              string
	ReplacePaths           string
	Expressions            string
	// Saved is the object before it drifted.
	Saved string
}

// Constructed reviews a plan that is made of the changes.
func Constructed(t testing.TB, changes ...Change) Findings {
	t.Helper()
	var constructed plantest.Constructed
	var drift, blocks []string
	for _, c := range changes {
		address := c.Type + "." + cmp.Or(c.Name, "this")
		constructed.Entries = append(constructed.Entries, plantest.Entry{
			Address: address, Actions: `["` + strings.ReplaceAll(c.actions(), ",", `","`) + `"]`,
			Before: c.Before, After: c.After, Unknown: c.Unknown, ReplacePaths: c.ReplacePaths,
			BeforeSensitive: c.Sensitive, AfterSensitive: c.Sensitive,
		})
		if c.Saved != "" {
			drift = append(drift, fmt.Sprintf(`{"address":%q,"type":%q,"change":{"actions":["update"],"before":%s,"after":%s}}`,
				address, c.Type, c.Saved, c.Before))
		}
		if c.Expressions != "" {
			blocks = append(blocks, fmt.Sprintf(`{"address":%q,"expressions":%s}`, address, c.Expressions))
		}
	}
	constructed.RootModule = `{"resources":[` + strings.Join(blocks, ",") + `]}`
	constructed.Sections = []string{`"resource_drift":[` + strings.Join(drift, ",") + `]`}
	return InJSON(t, constructed.JSON(), "")
}

func (c Change) actions() string {
	switch {
	case c.Actions != "":
		return c.Actions
	case c.Before == "":
		return "create"
	case c.After == "":
		return "delete"
	case c.ReplacePaths != "":
		return "delete,create"
	}
	return "update"
}
