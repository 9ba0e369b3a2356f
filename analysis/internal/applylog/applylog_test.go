package applylog_test

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"planreview/analysis/internal/applylog"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/internal/textfile"
)

func realLog(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(plantest.Root(t), "testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parse(t *testing.T, text string) *applylog.Log {
	t.Helper()
	decoded, _ := textfile.Decode([]byte(text))
	return applylog.Parse(string(decoded))
}

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

func TestALogReadsTheSameHoweverItWasSaved(t *testing.T) {
	colour := realLog(t, "logs/colour.log")
	crlf := strings.ReplaceAll(colour, "\n", "\r\n")
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	mangled, _ := charmap.CodePage437.NewDecoder().String(colour)
	want := []applylog.Error{{
		Summary: "local-exec provisioner error", Address: `terraform_data.migrate["orders db"]`, Block: "terraform_data.migrate", Position: "main.tf:14",
		Detail: "Error running command 'echo 'cannot log in with CANARY-log-token'; exit 3': exit status 3. Output: cannot log in with CANARY-log-token",
	}, {
		Summary: "Resource postcondition failed", Block: "terraform_data.health", Position: "main.tf:24", Detail: "The service is not healthy.",
	}}
	for form, text := range map[string]string{
		"colour": colour, "CRLF": crlf, "UTF-16": utf16, "code page 437": mangled,
		"-json":            realLog(t, "logs/json.log"),
		"-json with times": prefixed("2026-12-25T10:00:00.1234567Z ", realLog(t, "logs/json.log")),
		"GitHub":           prefixed("apply\tRun terraform\t2026-12-25T10:00:00.1234567Z ", colour) + "Error: Process completed with exit code 1.\n",
		"GitLab":           prefixed("2026-12-25T10:00:00.123456Z 01E ", colour),
		"Jenkins":          prefixed("[2026-12-25T10:00:00.123Z] ", colour),
		"ts":               prefixed("Dec 25 10:00:00 ", colour),
		"Compose":          prefixed("deploy-1  | ", colour),
		"Terragrunt":       prefixed("10:00:00.123 STDERR tofu: ", colour),
		"Terragrunt JSON":  `{"level":"stderr", "tf-path":"tofu", "msg":` + strings.ReplaceAll(strconv.Quote(colour), `\x1b`, `\u001b`) + "}",
	} {
		log := parse(t, text)
		for i := range log.Errors {
			log.Errors[i].Line = 0
		}
		if !slices.Equal(log.Errors, want) {
			t.Errorf("%s: %+v", form, log.Errors)
		}
		unfinished := slices.DeleteFunc(slices.Clone(log.Steps), func(s applylog.Step) bool { return s.Finished })
		if len(log.Steps) != 3 || len(unfinished) != 1 || unfinished[0].Address != want[0].Address {
			t.Errorf("%s: %+v", form, log.Steps)
		}
	}
}

func TestTerragruntsRepeatsAreOneError(t *testing.T) {
	log := parse(t, realLog(t, "plans/terragrunt-stack/apply.log"))
	if len(log.Errors) != 1 || log.Errors[0].Unit != "app" || log.Errors[0].Address != "aws_autoscaling_group.web" ||
		!strings.HasSuffix(log.Errors[0].Detail, "length changed from 2 to 3.") || !slices.Equal(log.NotRun, []string{"monitoring"}) {
		t.Errorf("%+v", log)
	}
}

func TestUnitsThatRunSideBySideKeepTheirErrorsApart(t *testing.T) {
	log := parse(t, "[a] Error: one\n[b] Error: two\n[a] first\n[b] second\n[a] half\n[c] Error: two\n[c] second\n")
	want := []applylog.Error{
		{Unit: "a", Summary: "one", Detail: "first half", Line: 1},
		{Unit: "b", Summary: "two", Detail: "second", Line: 2},
		{Unit: "c", Summary: "two", Detail: "second", Line: 6},
	}
	if !slices.Equal(log.Errors, want) {
		t.Errorf("%+v", log.Errors)
	}
}

func TestWarningsAndQuotedErrorsAreNoErrors(t *testing.T) {
	log := parse(t, "a.b (local-exec): Error: from a script\n╷\n│ Warning: old\n│ \n│ Error: quoted\n╵\nApply complete! Resources: 1 added\n")
	if len(log.Errors) != 0 || !log.Completed {
		t.Errorf("%+v", log)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a.b[\"x\"] (deposed object 1): Destroying... [id=1]\n╷\n│ Error: x\n│ \n│   with a.b,\n│   on m.tf line 1, in data \"a\" \"b\":\n│ y\n╵\n")
	f.Add("10:00:00.1 STDERR [a] tofu: \x1b[1mError: x\r\n* Failed to execute \"x\" in ./a\n  Error: x\n* Unit './b' did not run")
	f.Add(`{"@message":"x","diagnostic":{"severity":"error"}}` + "\n" + `{"msg":"Error: x\ny","working-dir":"/a"}`)
	f.Fuzz(func(t *testing.T, text string) {
		log, lines := parse(t, text), strings.Count(text, "\n")+1
		for _, e := range log.Errors {
			if e.Line < 1 || e.Line > lines {
				t.Fatalf("%+v is not among %d lines", e, lines)
			}
		}
		if again := parse(t, text); !slices.Equal(again.Errors, log.Errors) {
			t.Fatalf("first %+v, then %+v", log.Errors, again.Errors)
		}
	})
}
