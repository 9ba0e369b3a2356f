package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

// There are more edits than versions of the code are ever computed.
func TestEditsThatShareNoValueAreAllProven(t *testing.T) {
	const edits = 500
	var constructed plantest.Constructed
	var blocks []string
	for i := range edits {
		address := fmt.Sprint("terraform_data.r", i)
		constructed.Entries = append(constructed.Entries, plantest.Entry{
			Address: address, Before: fmt.Sprintf(`{"input": "old-%d"}`, i), After: fmt.Sprintf(`{"input": "new-%d"}`, i),
		})
		blocks = append(blocks, fmt.Sprintf(`{"address": %q, "expressions": {"input": {"references": ["local.v%d"]}}}`, address, i))
	}
	constructed.RootModule = `{"resources": [` + strings.Join(blocks, ",") + `]}`

	r := analyzeVersions(t, constructed, func(version string) string {
		var code strings.Builder
		for i := range edits {
			fmt.Fprintf(&code, "locals { v%d = \"%s-%[1]d\" }\nresource \"terraform_data\" \"r%[1]d\" { input = local.v%[1]d }\n", i, version)
		}
		return code.String()
	})
	if len(r.Groups) != edits {
		t.Fatalf("there are %d causes, want %d", len(r.Groups), edits)
	}
	for _, c := range r.Changes {
		want := strings.Replace(c.Address, "terraform_data.r", "local.v", 1) + ":"
		if cause := c.Group; !strings.HasPrefix(cause.Title, want) || cause.Cause.Confidence != report.Proven {
			t.Fatalf("%s comes from %q (%s), want %s for certain", c.Address, cause.Title, cause.Cause.Confidence, want)
		}
	}
}

func TestACrowdOfEditsInOneMapIsOneProvenCause(t *testing.T) {
	for edits, want := range map[int]int{200: 200, 201: 1} {
		var constructed plantest.Constructed
		for i := range edits {
			constructed.Entries = append(constructed.Entries, plantest.Entry{
				Address: fmt.Sprintf(`terraform_data.all["k%d"]`, i), Before: fmt.Sprintf(`{"input": "old-%d"}`, i), After: fmt.Sprintf(`{"input": "new-%d"}`, i),
			})
		}
		constructed.RootModule = `{"resources": [{"address": "terraform_data.all", "for_each_expression": {"references": ["local.m"]},
			"expressions": {"input": {"references": ["each.value"]}}}]}`
		r := analyzeVersions(t, constructed, func(version string) string {
			code := "resource \"terraform_data\" \"all\" {\nfor_each = local.m\ninput = each.value\n}\nlocals {\nm = {\n"
			for i := range edits {
				code += fmt.Sprintf("k%d = \"%s-%[1]d\"\n", i, version)
			}
			return code + "}\n}\n"
		})
		if len(r.Groups) != want || len(r.Changes) != edits || len(r.Groups[0].CodeEdits) != edits/want {
			t.Errorf("%d edits give %d changes under %d causes, want %d causes that list all the edits", edits, len(r.Changes), len(r.Groups), want)
		}
		for _, g := range r.Groups {
			if g.Cause.Confidence != report.Proven {
				t.Fatalf("of %d edits, %q is only %s", edits, g.Title, g.Cause.Confidence)
			}
		}
	}
}

// analyzeVersions analyzes a plan with the code that is written for "old" and for "new".
func analyzeVersions(t *testing.T, constructed plantest.Constructed, code func(version string) string) *report.Report {
	t.Helper()
	dirs := map[string]string{"old": t.TempDir(), "new": t.TempDir()}
	for version, dir := range dirs {
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(code(version)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	in := analysis.Input{Name: "plan.json", Data: constructed.JSON(), Source: dirs["new"], Folder: dirs["new"], Base: dirs["old"]}
	return mustAnalyze(t, in, analysis.Options{})
}
