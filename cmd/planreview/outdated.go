package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"planreview/analysis/report"
)

// copySlack is how far apart the times of files may be that were copied together.
const copySlack = time.Second

// outdatedJSON warns of each JSON file that is older than the saved plan beside
// it, since the apply will take the saved plan.
func outdatedJSON(files []planFile) (warnings []string) {
	for _, file := range files {
		json, err := os.Stat(file.path)
		if err != nil || !isPlanJSONName(file.path) {
			continue
		}
		stem := strings.TrimSuffix(file.path, filepath.Ext(file.path))
		beside := []string{stem, stem + ".tfplan", filepath.Join(filepath.Dir(file.path), "tfplan")}
		at := slices.IndexFunc(beside, isSavedPlan)
		if at < 0 {
			continue
		}
		if saved, err := os.Stat(beside[at]); err == nil && saved.ModTime().Sub(json.ModTime()) > copySlack {
			warnings = append(warnings, fmt.Sprintf("the saved plan %s is newer than %s, which may show an earlier plan: terraform show -json %s > %s",
				beside[at], file.path, report.ShellQuote(beside[at]), report.ShellQuote(file.path)))
		}
	}
	return warnings
}
