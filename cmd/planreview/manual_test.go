package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func readFileAsText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// standIns play Terraform with the demo's real output, and GitHub with one comment.
var standIns = map[string]string{
	"terraform": `case $1 in plan) cat "$DEMO/plan.txt" ;; show) cat "$DEMO/plan.json" ;; apply) cat "$DEMO/apply.log" ;; esac`,
	"gh": `if [ "$2" = comment ]; then grep planreview-sign-off > posted; exit; fi
printf '{"comments": [{"author": {"login": "ana"}, "authorAssociation": "MEMBER", "includesCreatedEdit": false, "createdAt": "2030-01-01T00:00:00Z", "body": "%s"}]}' "$(cat posted)"`,
}

// pullRequest is a clone of the demo's code, in which the manual's commands run.
type pullRequest struct {
	t           *testing.T
	folder, bin string
}

func newPullRequest(t *testing.T) pullRequest {
	p := pullRequest{t, t.TempDir(), t.TempDir()}
	for name, script := range standIns {
		p.write(filepath.Join(p.bin, name), "#!/bin/sh\n"+script+"\n")
	}
	p.run(`cp -R "$DEMO/before/." . && git init -q && git add . && git -c user.name=a -c user.email=a@example.com commit -qm Before &&
		git update-ref refs/remotes/origin/main HEAD && cp -R "$DEMO/after/." . && cp "$DEMO/plan.tfplan" tfplan &&
		for name in plan staging prod; do cp "$DEMO/plan.json" $name.json; done`)
	return p
}

func (p pullRequest) write(path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o700); err != nil {
		p.t.Fatal(err)
	}
}

// run returns what a command prints. A shut gate is no failure, unless something is to follow it.
func (p pullRequest) run(command string) string {
	p.t.Helper()
	shell := exec.Command("sh", "-c", command)
	shell.Dir = p.folder
	shell.Env = []string{
		"PATH=" + p.bin + string(filepath.ListSeparator) + os.Getenv("PATH"), "HOME=" + p.bin, "GIT_CONFIG_NOSYSTEM=1",
		"DEMO=" + absolute("../../testdata/plans/demo"), "USER=reviewer", "PR_AUTHOR=author",
	}
	output, err := shell.CombinedOutput()
	if err != nil && (shell.ProcessState.ExitCode() != exitGateShut || strings.Contains(command, "&&")) {
		p.t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}

// Each page's commands run in order. Those of ci.md have a story of their own.
func TestTheManualsExamplesWork(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || runtime.GOOS == "windows" {
		t.Skip("needs git and a POSIX shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md") {
		blocks := regexp.MustCompile("(?s)```(sh|text|hcl)\n(.*?)```").FindAllStringSubmatch(readFileAsText(t, page), -1)
		if len(blocks) == 0 || filepath.Base(page) == "ci.md" {
			continue
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			p, printed := newPullRequest(t), ""
			for _, block := range blocks {
				if block[1] == "hcl" {
					p.write(filepath.Join(p.folder, teamFileName), block[2])
					continue
				}
				for line := range strings.Lines(block[2]) {
					if block[1] == "sh" {
						printed += p.run(line)
					} else if !strings.Contains(printed, strings.TrimSpace(line)) {
						t.Errorf("%q is not in what the commands print:\n%s", line, printed)
					}
				}
			}
		})
	}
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
