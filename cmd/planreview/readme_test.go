package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func readFileAsText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The examples run in order on the demo plan, and each must succeed.
func TestTheREADMEsExamplesWork(t *testing.T) {
	demo := absolute("../../testdata/plans/demo")
	script := "cp '" + demo + "/plan.json' '" + demo + "/apply.log' .\n"
	for line := range strings.Lines(readFileAsText(t, "../../README.md")) {
		switch {
		case strings.HasPrefix(line, "planreview "):
			script += "exec " + strings.ReplaceAll(line, `"`, "'")
		case strings.HasSuffix(line, "| planreview\n"):
			script += "stdin plan.json\nexec planreview\nstdout 'causes explain'\n"
		}
	}
	script += "grep Approved notes.md\n"

	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "readme.txtar"), []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{Dir: dir, Setup: func(env *testscript.Env) error {
		env.Setenv("USER", "reviewer")
		return nil
	}})
}

func TestTheManualsLinksAndMakeTargetsExist(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, makefile := readFileAsText(t, "../../README.md"), readFileAsText(t, "../../Makefile")
	for _, page := range pages {
		if !strings.Contains(readme, "(docs/"+filepath.Base(page)+")") {
			t.Errorf("the README does not list %s", page)
		}
	}
	for _, page := range append(pages, "../../README.md") {
		text := readFileAsText(t, page)
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)[#)]`).FindAllStringSubmatch(text, -1) {
			if !exists(filepath.Join(filepath.Dir(page), link[1])) {
				t.Errorf("%s links to %s, which is missing", page, link[1])
			}
		}
		for _, target := range regexp.MustCompile("(?m)(?:^|`)make (\\w+)").FindAllStringSubmatch(text, -1) {
			if !strings.Contains(makefile, "\n"+target[1]+":") {
				t.Errorf("%s names the target %s, which the Makefile lacks", page, target[1])
			}
		}
	}
}
