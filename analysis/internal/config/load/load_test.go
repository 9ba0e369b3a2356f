package load_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
)

// fixture returns a plan in testdata/sources.
func fixture(t testing.TB, name string) plantest.Case {
	return plantest.Case{Name: name, Dir: filepath.Join(plantest.Root(t), "testdata", "sources", name)}
}

func everySyntax(t testing.TB) plantest.Case { return fixture(t, "every-syntax") }

func decode(t testing.TB, c plantest.Case) *plan.Plan {
	t.Helper()
	p, _, err := plan.Decode(c.JSON(t))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func applied(t testing.TB, c plantest.Case, path string) *plan.Plan {
	t.Helper()
	decoded := decode(t, c)
	p, err := new(load.Versions).Apply(path, decoded)
	if err != nil {
		t.Fatalf("%s refuses %s: %v", c.Name, path, err)
	}
	if !reflect.DeepEqual(decoded, decode(t, c)) {
		t.Errorf("%s was changed by its source", c.Name)
	}
	return p
}

// refused checks that the source is refused for the reason, and adds nothing.
func refused(t *testing.T, c plantest.Case, path, reason string) error {
	t.Helper()
	p := decode(t, c)
	_, err := new(load.Versions).Apply(path, p)
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("%s with %s: got error %v, want one with %q", c.Name, path, err, reason)
	}
	if !reflect.DeepEqual(p, decode(t, c)) {
		t.Errorf("%s was changed by a source that it refused", c.Name)
	}
	return err
}

// copyOfCode returns a folder with the code of the every-syntax plan.
func copyOfCode(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(everySyntax(t).Dir, "code"))); err != nil {
		t.Fatal(err)
	}
	return dir
}

func write(t testing.TB, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, dir, name string) string {
	t.Helper()
	return string(plantest.Case{Dir: dir}.Read(t, name))
}

func edit(t testing.TB, dir, name, old, replacement string) {
	t.Helper()
	content := read(t, dir, name)
	if !strings.Contains(content, old) {
		t.Fatalf("%s lacks %q", name, old)
	}
	write(t, dir, name, strings.Replace(content, old, replacement, 1))
}

func TestEveryPlanAcceptsItsSavedPlanAndItsFolderAlike(t *testing.T) {
	for _, c := range plantest.All(t) {
		if c.SavedPlan() == "" {
			continue
		}
		saved := applied(t, c, c.SavedPlan()).Source
		after := filepath.Join(c.Dir, "after")
		if _, err := os.Stat(after); err != nil {
			continue
		}
		if folder := applied(t, c, after).Source; len(folder.Unread) == 0 && folder.Hash != saved.Hash {
			t.Errorf("%s: the folder's hash differs from the saved plan's", c.Name)
		}
	}
}

func TestOldPlansThatRecordLessAcceptTheirSource(t *testing.T) {
	for _, name := range []string{"terraform-0.12", "terraform-0.13"} {
		c := fixture(t, name)
		p := applied(t, c, c.SavedPlan())
		if got := texts(p.Root.Blocks["aws_subnet.this"].Arguments["vpc_id"]); got != "aws_vpc.main.id" {
			t.Errorf("%s: vpc_id refers to %s, want the attribute too", name, got)
		}
		if p.Source.EarlierReads != nil {
			t.Errorf("%s holds no earlier reads, but has %v", name, p.Source.EarlierReads)
		}
	}
}

func TestOutdatedFoldersAreRefused(t *testing.T) {
	for name, reason := range map[string]string{
		"deep-cascade":         "main.tf:6: aws_sns_topic.alerts.name is not what was planned",
		"default-tags":         "it lacks aws_sns_topic.pager.display_name",
		"moved-import-removed": "it lacks aws_cloudwatch_log_group.function",
		"one-subnet":           "module.network.subnets is not what was planned",
		"secrets":              "aws_ssm_parameter.smtp_password.value is not what was planned",
	} {
		c := plantest.Named(t, name)
		if err := refused(t, c, filepath.Join(c.Dir, "before"), reason); strings.Contains(err.Error(), "CANARY") {
			t.Errorf("the error quotes a value: %v", err)
		}
	}
}

func TestEveryEditThatTheJSONCanTellIsRefused(t *testing.T) {
	for _, test := range []struct{ file, old, replacement, reason string }{
		{"main.tf", `"10.0.0.0/16"`, `"10.9.0.0/16"`, "aws_vpc.main.cidr_block"},
		{"main.tf", `"10.0.0.0/16"`, `lower("10.0.0.0/16")`, "aws_vpc.main.cidr_block"},
		{"main.tf", "main_route_table_id", "default_route_table_id", "route_table_id"},
		{"main.tf", "local.token, local.pin", "local.pin, local.token", "aws_ssm_parameter.note.value"},
		{"main.tf", "local.token, local.pin", "local.token, local.pin, local.pin", "aws_ssm_parameter.note.value"},
		{"main.tf", "20 + 2", "20 + 3", "aws_security_group.web.ingress"},
		{"main.tf", "[aws_vpc.main.cidr_block]", "[var.team]", "aws_security_group.web.egress"},
		{"main.tf", `"5m"`, `"6m"`, "aws_security_group.web.timeouts.delete"},
		{"main.tf", `Stage = "test"`, `Stage = var.team`, "provider.aws.default_tags.tags"},
		{"main.tf", `"platform"`, `"data"`, "var.team"},
		{"main.tf", "count      = 2", "count = 3", "module.pool.count"},
		{"main.tf", "depends_on = [aws_vpc.main]", "", "module.pool.depends_on"},
		{"main.tf", `"./modules/pool"`, `"./modules/other"`, "module.pool.source"},
		{"main.tf", "echo ${self.name}", "true", "provisioner.command"},
		{"main.tf", `output "first_pool" {`, `output "first_pool" {` + "\nsensitive = true", "output.first_pool"},
		{"main.tf", `type  = "String"`, `type = "String"` + "\ntier = 1", "aws_ssm_parameter.note.tier is not in the plan"},
		{"main.tf", `type  = "String"`, `type = "String"` + "\nprovider = aws.west", "aws_ssm_parameter.note.provider"},
		{"main.tf", "locals {", "resource \"a\" \"b\" {}\nlocals {", "a.b is not in the plan"},
		{"main.tf", "locals {", "variable \"team\" {}\nlocals {", "declared twice"},
		{"main_override.tf", "var.team", `"x"`, "main_override.tf:2: aws_vpc.main.tags"},
		{"generated.tf.json", "true", "false", "generated.tf.json:12: aws_launch_template.worker.monitoring.enabled"},
		{"modules/pool/main.tf", "var.name", `"jobs"`, "modules/pool/main.tf:4: module.pool.aws_sqs_queue.jobs.name"},
	} {
		dir := copyOfCode(t)
		edit(t, dir, test.file, test.old, test.replacement)
		_ = refused(t, everySyntax(t), dir, test.reason)
	}
}

func TestAnotherPlansSavedPlanIsRefused(t *testing.T) {
	cases := slices.DeleteFunc(plantest.All(t), func(c plantest.Case) bool { return c.SavedPlan() == "" })
	for i, c := range cases {
		_ = refused(t, c, cases[(i+1)%len(cases)].SavedPlan(), "name the saved plan or the code that this JSON was made from")
	}
}

func TestTheSameCodeFromAnotherRunIsRefused(t *testing.T) {
	c := plantest.Named(t, "newer-ami")
	for reason, change := range map[string]func(*plan.Plan){
		"another run":     func(p *plan.Plan) { p.Timestamp = "2020-01-01T00:00:00Z" },
		"another version": func(p *plan.Plan) { p.TerraformVersion = "1.9.0" },
		"another state":   func(p *plan.Plan) { p.State = p.State[1:] },
	} {
		p := decode(t, c)
		change(p)
		if _, err := new(load.Versions).Apply(c.SavedPlan(), p); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("got %v, want %q", err, reason)
		}
	}
}

func TestTheHashFollowsTheCodeButNotItsLineEndings(t *testing.T) {
	c, dir := everySyntax(t), copyOfCode(t)
	want := applied(t, c, c.SavedPlan()).Source.Hash
	for _, name := range []string{"main.tf", "generated.tf.json", ".terraform.lock.hcl"} {
		write(t, dir, name, "\ufeff"+strings.ReplaceAll(read(t, dir, name), "\n", "\r\n"))
	}
	write(t, dir, ".#main.tf", "an editor's leftover")
	write(t, dir, "main.tofu", "Terraform does not read this")
	if got := applied(t, c, dir).Source.Hash; got != want {
		t.Errorf("a Windows checkout hashes to %s, want %s", got, want)
	}
	edit(t, dir, "main.tf", "10.0.2.0/24", "10.0.3.0/24")
	if applied(t, c, dir).Source.Hash == want {
		t.Error("an edited local leaves the hash as it was")
	}
}

func TestOpenTofuReadsItsOwnFileInPlaceOfTerraforms(t *testing.T) {
	c, dir := plantest.Named(t, "renames"), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(c.Dir, "after"))); err != nil {
		t.Fatal(err)
	}
	write(t, dir, "main.tofu", read(t, dir, "main.tf"))
	write(t, dir, "main.tf", read(t, c.Dir, "before/main.tf"))
	if got := applied(t, c, dir).Root.Blocks["aws_security_group.web"].Span.File; got != "main.tofu" {
		t.Errorf("the block is in %s, want main.tofu", got)
	}
}

func TestVersionsAndEarlierReadsComeFromTheSavedPlan(t *testing.T) {
	upgrade := plantest.Named(t, "module-upgrade")
	p := applied(t, upgrade, upgrade.SavedPlan())
	if got := p.Root.Calls["job"].Version; got != "3.0.0" {
		t.Errorf("module.job is at %q, want 3.0.0", got)
	}
	if got := p.Source.ProviderVersions[p.Providers["aws"].FullName]; got != "5.100.0" {
		t.Errorf("the provider is at %q, want 5.100.0", got)
	}

	ami := plantest.Named(t, "newer-ami")
	earlier := applied(t, ami, ami.SavedPlan()).Source.EarlierReads["data.aws_ami.batch"]
	if got := earlier.Get("id").Scalar(); got != "ami-b42dee434abc68ce1" {
		t.Errorf("the lookup found %q last time", got)
	}
}

func TestARemoteModuleIsReadOnceItIsInstalled(t *testing.T) {
	c, dir := plantest.Named(t, "module-upgrade"), t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(c.Dir, "after"))); err != nil {
		t.Fatal(err)
	}
	if got := applied(t, c, dir).Source.Unread; !slices.Equal(got, []string{"module.job"}) {
		t.Errorf("before init, %v is unread", got)
	}

	write(t, dir, "vendor/job/main.tf", members(t, c.SavedPlan())["tfconfig/m-job/main.tf"])
	write(t, dir, ".terraform/modules/modules.json", `{"Modules":[{"Key":"job","Version":"3.0.0","Dir":"vendor/job"}]}`)
	p := applied(t, c, dir)
	if p.Source.Hash != applied(t, c, c.SavedPlan()).Source.Hash || p.Root.Calls["job"].Version != "3.0.0" {
		t.Errorf("after init, the folder gives %+v", p.Source)
	}

	if err := os.Rename(filepath.Join(dir, ".terraform"), filepath.Join(dir, "data")); err != nil {
		t.Fatal(err)
	}
	for _, dataDir := range []string{"data", filepath.Join(dir, "data")} {
		moved, err := (&load.Versions{DataDir: dataDir}).Apply(dir, decode(t, c))
		if err != nil || moved.Source.Hash != p.Source.Hash {
			t.Errorf("with TF_DATA_DIR=%s, the module is not read: %v", dataDir, err)
		}
	}
}

func TestASavedPlanPointsToDiskOnlyWhereTheFileIsUnchanged(t *testing.T) {
	c, dir := everySyntax(t), copyOfCode(t)
	write(t, dir, "tfplan", string(c.Read(t, "plan.tfplan")))
	edit(t, dir, "modules/pool/main.tf", "variable", "\nvariable")
	p := applied(t, c, filepath.Join(dir, "tfplan"))
	if got := p.Root.Blocks["aws_vpc.main"].Span.OnDisk; got != filepath.Join(dir, "main.tf") {
		t.Errorf("main.tf is at %q", got)
	}
	if got := p.Root.Calls["pool"].Module.Blocks["aws_sqs_queue.jobs"].Span.OnDisk; got != "" {
		t.Errorf("an edited file would open at the wrong line: %q", got)
	}
}

func TestASourceLeavesWhatTheJSONWroteAlone(t *testing.T) {
	c := everySyntax(t)
	with, without := applied(t, c, c.SavedPlan()), decode(t, c)
	for name, block := range with.Root.Blocks {
		if !reflect.DeepEqual(block.Written, without.Root.Blocks[name].Written) {
			t.Errorf("%s was rewritten", name)
		}
	}
}
