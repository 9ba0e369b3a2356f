package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// plansIn lists the plans below a folder, hidden files and folders aside. Any
// JSON file counts: one that is no plan stops the review, since it may be a
// unit that failed.
func plansIn(folder string) ([]string, error) {
	var paths []string
	err := fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, name)
		hidden := name != "." && strings.HasPrefix(filepath.Base(name), ".")
		switch {
		case err != nil:
			return fmt.Errorf("%s cannot be searched for plans: %w", folder, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
		case entry.Type() == fs.ModeSymlink && isFolder(path):
			return fmt.Errorf("%s links to a folder, which may hold plans, and links are not followed: name the plans one by one", path)
		case isPlanJSONName(path), isSavedPlanWithoutJSON(path):
			paths = append(paths, path)
		}
		return nil
	})
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("%s holds no plan: no .json file and no saved plan\n"+
			"Make one with: terraform plan -out tfplan\n"+
			`With Terragrunt: terragrunt run --all --json-out-dir "$PWD/plans" plan`, folder)
	}
	return paths, err
}

func isPlanJSONName(path string) bool {
	stem, isJSON := strings.CutSuffix(strings.ToLower(path), ".json")
	return isJSON && !slices.Contains([]string{".tf", ".tofu", ".tfvars", ".tftest", ".hcl"}, filepath.Ext(stem))
}

// isSavedPlanWithoutJSON goes by the name too, so that a damaged one is reported.
func isSavedPlanWithoutJSON(path string) bool {
	extension := filepath.Ext(path)
	if filepath.Base(path) != "tfplan" && extension != ".tfplan" && !isSavedPlan(path) {
		return false
	}
	stem := strings.TrimSuffix(path, extension)
	twins := []string{path + ".json", stem + ".json"}
	// Such names say nothing of an environment, so they are all one plan's.
	if name := filepath.Base(stem); name == "plan" || name == "tfplan" {
		twins = append(twins, filepath.Join(filepath.Dir(path), "plan.json"), filepath.Join(filepath.Dir(path), "tfplan.json"))
	}
	return !slices.ContainsFunc(twins, exists)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
