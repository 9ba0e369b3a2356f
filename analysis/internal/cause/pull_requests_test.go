package cause_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

func withBase(t *testing.T, c plantest.Case, old string) *report.Report {
	t.Helper()
	in := analysis.Input{Name: "plan.json", Data: c.JSON(t), Source: c.SavedPlan(), Base: old, Folder: c.NewCode()}
	r, err := analysis.Analyze([]analysis.Input{in}, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// scoreGroups is B-cubed: the share of a change's group-mates that have a cause in
// common with it, and the share of the changes with its one cause that are in its group.
func scoreGroups(t *testing.T, r *report.Report, expected plantest.Expected) (precision, recall float64) {
	t.Helper()
	causes := map[string][]int{}
	for i, cause := range expected.Causes {
		for _, address := range cause.Addresses {
			causes[address] = append(causes[address], i)
		}
	}
	labelled := slices.DeleteFunc(slices.Clone(r.Changes), func(c *report.Change) bool { return c.Subject != report.Resource || causes[c.Address] == nil })
	var pure float64
	for _, c := range labelled {
		var mates, related, alike, together float64
		for _, other := range labelled {
			sharesCause := slices.ContainsFunc(causes[c.Address], func(i int) bool { return slices.Contains(causes[other.Address], i) })
			isAlike := len(causes[c.Address]) == 1 && slices.Equal(causes[c.Address], causes[other.Address])
			mates, related = mates+one(c.Group == other.Group), related+one(c.Group == other.Group && sharesCause)
			alike, together = alike+one(isAlike), together+one(isAlike && c.Group == other.Group)
			if c.Destroys() && c.Group == other.Group && !sharesCause {
				t.Errorf("%s is destroyed in one group with the unrelated %s", c.Address, other.Address)
			}
		}
		if precision += related / mates; alike > 0 {
			recall, pure = recall+together/alike, pure+1
		}
	}
	return precision / float64(len(labelled)), recall / pure
}

func one(counts bool) float64 {
	if counts {
		return 1
	}
	return 0
}

func TestPullRequestsAreGroupedByTheirCausesFromTheJSON(t *testing.T) {
	var precision, recall float64
	all := plantest.PullRequests(t)
	for _, c := range all {
		p, r := scoreGroups(t, analyze(t, c.JSON(t), ""), c.Expected(t))
		precision, recall = precision+p/float64(len(all)), recall+r/float64(len(all))
	}
	if precision < 0.97 || recall < 0.95 {
		t.Errorf("precision is %.3f and recall %.3f", precision, recall)
	}
}

func TestTheOldCodeTellsWhatEachEditBringsAbout(t *testing.T) {
	for _, c := range plantest.PullRequests(t) {
		t.Run(c.Name, func(t *testing.T) {
			r, expected := withBase(t, c, c.OldCode()), c.Expected(t)
			if precision, recall := scoreGroups(t, r, expected); precision < 1 || recall < 0.9 {
				t.Errorf("precision is %.3f and recall %.3f", precision, recall)
			}
			for _, cause := range expected.Causes {
				want := map[bool]report.InCode{true: report.FromCode, false: report.NotFromCode}[cause.InCode]
				groups := groupsOf(r, func(address string) bool { return slices.Contains(cause.Addresses, address) })
				if !slices.ContainsFunc(groups, func(g *report.Group) bool { return g.Cause.InCode == want }) {
					t.Errorf("%q is on the wrong side of the code", cause.Label)
				}
			}
			for _, idle := range expected.IdleEdits {
				if !slices.ContainsFunc(r.CodeEdits, func(e *report.CodeEdit) bool {
					return e.HasNoEffect && e.File == idle.File && e.Line <= idle.Line && idle.Line <= e.EndLine
				}) {
					t.Errorf("the edit at %s:%d is not said to have no effect", idle.File, idle.Line)
				}
			}
		})
	}
}

// oldCodeLike copies a case's new code, and rewrites one file of the copy.
func oldCodeLike(t *testing.T, c plantest.Case, name string, rewrite func(string) string) string {
	t.Helper()
	old := t.TempDir()
	if err := os.CopyFS(old, os.DirFS(c.NewCode())); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(old, name))
	if err := os.WriteFile(filepath.Join(old, name), []byte(rewrite(string(text))), 0o600); err != nil {
		t.Fatal(err)
	}
	return old
}

func TestCommentsLayoutAndLineEndingsAreNoEdits(t *testing.T) {
	c := plantest.In(t, "pull-requests", "shared-domain")
	for name, rewrite := range map[string]func(string) string{
		"main.tf": func(text string) string {
			return "\ufeff# A remark.\r\n" + strings.NewReplacer(" = ", "   =   ", "\n", "\r\n").Replace(text)
		},
		"workers.yaml":     func(text string) string { return "# A remark.\n" + text },
		"prod.auto.tfvars": func(text string) string { return "// A remark.\n\n" + text },
	} {
		r := withBase(t, c, oldCodeLike(t, c, name, rewrite))
		if len(r.CodeEdits) > 0 || slices.ContainsFunc(r.Groups, func(g *report.Group) bool { return g.Cause.InCode == report.FromCode }) {
			t.Errorf("%s has the edits %v", name, r.CodeEdits)
		}
	}
}

func TestASecretOfTheOldCodeIsMasked(t *testing.T) {
	c := plantest.In(t, "pull-requests", "shared-domain")
	r := withBase(t, c, oldCodeLike(t, c, "gone.tf", func(string) string {
		return `
variable "pin" {
  sensitive = true
  default   = "planted-1"
}
locals {
  db_password = "planted-2"
  settings    = { api = { authToken = "planted-3x9" }, url = "postgres://app:planted-4@db/app", size = "shown" }
}
resource "terraform_data" "gone" {
  input = "#!/bin/sh\nexport DB_PASSWORD=planted-5\n"
}`
	}))
	var shown string
	for _, e := range r.CodeEdits {
		shown += e.Summary + e.Old + e.New
	}
	if strings.Contains(shown, "planted") || !strings.Contains(shown, "shown") || len(r.CodeEdits) != 4 {
		t.Errorf("got %s", shown)
	}
}

func TestEachKindOfCauseIsNamedInItsOwnWords(t *testing.T) {
	for name, want := range map[string]struct {
		kind  report.CauseKind
		words string
	}{
		"plantimestamp":            {report.CauseRecurring, "plantimestamp()"},
		"resolved-alias":           {report.CauseRecurring, "every plan"},
		"security-groups-argument": {report.CauseRecurring, "vpc_security_group_ids"},
		"rotation-due":             {report.CauseRecurring, "is due"},
		"tofu-enabled":             {report.CauseRemoved, "enabled"},
		"leaver-and-hire":          {report.CauseRemoved, "mallory"},
		"default-tag-value":        {report.CauseProvider, "sre → platform"},
		"sensitivity-only":         {report.CauseUnknown, "sensitive"},
		"zero-in-json":             {report.CauseEdit, "replicaCount set to 0"},
	} {
		r := analyze(t, plantest.In(t, "causes", name).JSON(t), "")
		if !slices.ContainsFunc(r.Groups, func(g *report.Group) bool {
			return g.Cause.Kind == want.kind && strings.Contains(g.Title+g.Cause.Detail, want.words)
		}) {
			t.Errorf("%s: no cause of the kind %s says %q", name, want.kind, want.words)
		}
	}
}

func TestOpenTofusSwitchAndItsCountOfForgottenObjects(t *testing.T) {
	c := plantest.In(t, "causes", "tofu-enabled")
	if r := analyze(t, c.JSON(t), c.Dir); len(r.Groups) != 1 || r.Groups[0].Cause.Origin != "var.on" {
		t.Errorf("the groups are %v", r.Groups)
	}
	if line := analyze(t, plantest.In(t, "causes", "forget-count").JSON(t), "").PlanLine(); !strings.HasSuffix(line, "2 to forget") {
		t.Errorf("got %q", line)
	}
}

func TestADefaultThatTerraformConvertsStillMatchesItsSource(t *testing.T) {
	c := plantest.In(t, "causes", "converted-default")
	if r := analyze(t, c.JSON(t), c.Dir); r.Units[0].Source == "" {
		t.Error("the source is set aside")
	}
}
