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
	dirs := map[string]string{"old": t.TempDir(), "new": t.TempDir()}
	for version, dir := range dirs {
		var code strings.Builder
		for i := range edits {
			fmt.Fprintf(&code, "locals { v%d = \"%s-%[1]d\" }\nresource \"terraform_data\" \"r%[1]d\" { input = local.v%[1]d }\n", i, version)
		}
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(code.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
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

	in := analysis.Input{Name: "plan.json", Data: constructed.JSON(), Source: dirs["new"], Folder: dirs["new"], Base: dirs["old"]}
	r := mustAnalyze(t, in, analysis.Options{})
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
