package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestJSONThatIsOlderThanItsSavedPlanGetsAWarning(t *testing.T) {
	dir := t.TempDir()
	json, saved := filepath.Join(dir, "tfplan.json"), filepath.Join(dir, "tfplan.tfplan")
	archives, _ := filepath.Glob("../../testdata/plans/*/*tfplan")
	for path, content := range map[string]string{json: "{}", saved: readFileAsText(t, archives[0])} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for age, want := range map[time.Duration]int{-time.Hour: 1, time.Hour: 0} {
		if err := os.Chtimes(json, time.Time{}, time.Now().Add(age)); err != nil {
			t.Fatal(err)
		}
		if warnings := outdatedJSON([]planFile{{path: json}}); len(warnings) != want {
			t.Errorf("at %v, the warnings are %v", age, warnings)
		}
	}
}
