package refactor_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

const member = `
variable "name" {}
resource "terraform_data" "user" { triggers_replace = "user-${var.name}" }
resource "terraform_data" "home" { triggers_replace = "/home/${var.name}" }
`

func counted(names string) string {
	return `variable "names" { default = ` + names + ` }
resource "terraform_data" "queue" {
  count            = length(var.names)
  triggers_replace = "queue-${var.names[count.index]}"
}
module "member" {
  source = "./member"
  count  = length(var.names)
  name   = var.names[count.index]
}`
}

func keyed(names string) string {
	return `variable "names" { default = ` + names + ` }
resource "terraform_data" "queue" {
  for_each         = toset(var.names)
  triggers_replace = "queue-${each.key}"
}
module "member" {
  source   = "./member"
  for_each = toset(var.names)
  name     = each.key
}`
}

func renamed(module, resource string) string {
	return `module "` + module + `" {
  source = "./member"
  name   = "builder"
}
resource "terraform_data" "` + resource + `" {
  for_each         = toset(["orders", "in\"voices"])
  triggers_replace = each.key
}`
}

func TestPastingTheMovedBlocksRemovesTheDestroys(t *testing.T) {
	sandbox := plantest.Shared(t, "lab/sandbox")
	if err := exec.Command(sandbox, "terraform", "version").Run(); err != nil {
		t.Skipf("needs terraform on the PATH, and a sandbox that can start: %v", err)
	}
	const all, fewer, more = `["alpha", "bravo", "charlie", "delta"]`, `["alpha", "charlie", "delta"]`, `["alpha", "echo", "bravo", "charlie", "delta"]`
	for name, story := range map[string]struct {
		applied, planned, mended string
		stillDestroyed           []string
	}{
		"renames":            {renamed("ci", "old"), renamed("deployer", "new"), renamed("deployer", "new"), nil},
		"an item is put in":  {counted(all), counted(more), keyed(more), nil},
		"an item is dropped": {counted(all), counted(fewer), keyed(fewer), []string{"module.member[1].terraform_data.home", "module.member[1].terraform_data.user", "terraform_data.queue[1]"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := stack{t, sandbox, t.TempDir()}
			s.write("member/main.tf", member)
			s.write("main.tf", story.applied)
			s.terraform("init")
			s.terraform("apply", "-auto-approve")

			paste := ""
			for _, finding := range s.plan(story.planned).Findings {
				paste += "\n" + finding.Paste
			}
			var destroyed []string
			for _, change := range s.plan(story.mended + paste).Changes {
				if change.Destroys() {
					destroyed = append(destroyed, change.Address)
				}
			}
			if paste == "" || !slices.Equal(destroyed, story.stillDestroyed) {
				t.Errorf("destroys %q, want %q, after pasting:%s", destroyed, story.stillDestroyed, paste)
			}
		})
	}
}

// stack is a configuration that needs no provider. Terraform runs on it in a
// sandbox without a network.
type stack struct {
	t            *testing.T
	sandbox, dir string
}

func (s stack) write(name, code string) {
	s.t.Helper()
	path := filepath.Join(s.dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(code), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

func (s stack) terraform(args ...string) []byte {
	s.t.Helper()
	command := exec.Command(s.sandbox, append([]string{"terraform"}, args...)...)
	command.Dir = s.dir
	output, err := command.CombinedOutput()
	if err != nil {
		s.t.Fatalf("terraform %s: %v\n%s", args[0], err, output)
	}
	return output
}

func (s stack) plan(code string) *report.Report {
	s.t.Helper()
	s.write("main.tf", code)
	s.terraform("get")
	s.terraform("plan", "-out=tfplan")
	r, err := analysis.Analyze([]analysis.Input{{Name: "plan", Data: s.terraform("show", "-json", "tfplan")}}, analysis.Options{})
	if err != nil {
		s.t.Fatal(err)
	}
	return r
}
