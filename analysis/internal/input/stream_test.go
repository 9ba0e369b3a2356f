package input

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

func stack(t testing.TB, file string) string {
	t.Helper()
	return string(plantest.Named(t, "terragrunt-stack").Read(t, file))
}

// planLines are the four plans of a real stream, which differ in var.env.
func planLines(t testing.TB) []string {
	t.Helper()
	lines := slices.Collect(strings.Lines(fixture(t, "terragrunt.txt")))
	return slices.DeleteFunc(lines, func(line string) bool { return line[0] != '{' })
}

func jsonByUnit(plans []Found) map[string]string {
	units := map[string]string{}
	for _, found := range plans {
		units[found.Unit] = string(found.json)
	}
	return units
}

func wantUnits(t *testing.T, text string, want ...string) {
	t.Helper()
	plans := mustRead(t, text)
	if got := slices.Sorted(maps.Keys(jsonByUnit(plans))); len(plans) != len(want) || !slices.Equal(got, want) {
		t.Errorf("%d units are called %q, want %q", len(plans), got, want)
	}
}

func TestUnitsAreNamedAfterTheirMainResource(t *testing.T) {
	joined := strings.ReplaceAll(stack(t, "stream.txt"), "\n", "")
	for _, text := range []string{stack(t, "stream.txt"), stack(t, "stream-with-logs.txt"), joined} {
		wantUnits(t, text, "aws_autoscaling_group-web", "aws_cloudwatch_metric_alarm-cpu", "aws_vpc-main")
	}
}

func TestUnitsOfOneModuleAreToldApartByTheirEnvironment(t *testing.T) {
	wantUnits(t, fixture(t, "terragrunt.txt"), "terraform_data-x@a", "terraform_data-x@b", "terraform_data-x@c", "terraform_data-x@d")
}

func TestANameNeverShowsASensitiveVariable(t *testing.T) {
	stream := strings.ReplaceAll(strings.Join(planLines(t)[:2], ""), `"env":{}`, `"env":{"sensitive":true}`)
	wantUnits(t, stream, "terraform_data-x", "terraform_data-x+2")
}

func TestIdenticalLinesAreSeparateUnits(t *testing.T) {
	wantUnits(t, strings.Repeat(planLines(t)[0], 3), "terraform_data-x", "terraform_data-x+2", "terraform_data-x+3")
}

func TestAUnitKeepsItsNameWhenItIsEditedAndPlannedAgain(t *testing.T) {
	network := stack(t, "plans/network/tfplan.json") + "\n"
	vpc := anchorOf(mustRead(t, network)[0].Plan).Values().Get("id").Scalar()
	twin := strings.ReplaceAll(network, string(vpc), "vpc-0000")
	edited := strings.NewReplacer("platform", "zoo", `"timestamp":"2`, `"timestamp":"3`).Replace(network)

	before, after := mustRead(t, network+twin), mustRead(t, edited+twin)
	if before[0].Unit != after[0].Unit || before[1].Unit != after[1].Unit || !strings.HasPrefix(before[0].Unit, "aws_vpc-main@") {
		t.Errorf("%q and %q became %q and %q", before[0].Unit, before[1].Unit, after[0].Unit, after[1].Unit)
	}
}

func TestTheOrderOfAStreamMeansNothing(t *testing.T) {
	lines := slices.Concat(planLines(t), planLines(t)[:2], slices.Collect(strings.Lines(stack(t, "stream-with-logs.txt"))))
	lines = append(lines, strings.Replace(lines[0], `"input":"`, `"input":"other-`, 2))
	want := jsonByUnit(mustRead(t, strings.Join(lines, "")))
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		random.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
		if got := jsonByUnit(mustRead(t, strings.Join(lines, ""))); len(got) != 10 || !maps.Equal(got, want) {
			t.Fatalf("after a shuffle, %q name other plans", slices.Sorted(maps.Keys(got)))
		}
	}
}

func TestAMissingUnitStopsTheReview(t *testing.T) {
	lines := planLines(t)
	among := func(text string) string { return lines[0] + text + "\n" + lines[1] }
	for name, c := range map[string]struct{ text, want string }{
		"a failed unit":           {fixture(t, "terragrunt-failed-unit.txt"), "error on line 23"},
		"one in a JSON log":       {fixture(t, "terragrunt-failed-unit-json-log.txt"), "error on line 10"},
		"a lost line":             {strings.Replace(fixture(t, "terragrunt.txt"), lines[2], "", 1), "only 3 of the 4 units"},
		"a unit's state":          {among(fixture(t, "state.json")), "in, line 2, is a state"},
		"an error in colour":      {among("\x1b[0;90m14:40:06.364\x1b[0m \x1b[0;31mERROR \x1b[0m Run failed"), "error on line 2"},
		"an error as key=value":   {among("time=2026-12-25UTC14:40:10Z level=error msg=Run failed"), "error on line 2"},
		"a bare error":            {among("ERRO[0001] Run failed"), "error on line 2"},
		"an error as JSON":        {among(`{"time":"x", "level":"error", "msg":"Run failed"}`), "error on line 2"},
		"an error that is passed": {among("14:40:06.364 STDERR [b] terraform: │ Error: No such file"), "error on line 2"},
		"the wrapper's error":     {among("::error::Terraform exited with code 1."), "error on line 2"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, _, err := Read("in", []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestAUnitThatIsCutAnywhereStopsTheReview(t *testing.T) {
	lines := planLines(t)
	unit := strings.TrimSpace(lines[1])
	for cut := 1; cut < len(unit); cut++ {
		streams := []string{lines[0] + unit[:cut], lines[0] + unit[:cut] + "\n" + lines[2], lines[0] + unit[:cut] + lines[2]}
		if cut < strings.Index(unit, `"errored"`) {
			streams = append(streams, unit[cut:]+"\n"+lines[0], lines[0]+unit[cut:])
		}
		for i, stream := range streams {
			if plans, _, err := Read("in", []byte(stream)); err == nil {
				t.Fatalf("stream %d, cut at byte %d, was read as %d plans", i, cut, len(plans))
			}
		}
	}
}

func TestAnErroredPlanOpensAfterItsOwnError(t *testing.T) {
	text := "│ Error: Resource precondition failed\n" + string(plantest.Named(t, "errored").JSON(t))
	plans, warnings, err := Read("in", []byte(text))
	if err != nil || !plans[0].Plan.Errored || len(warnings) != 1 {
		t.Errorf("error %v, warnings %q; want the plan and one warning", err, warnings)
	}
}

func FuzzRead(f *testing.F) {
	const small = `{"format_version":"1.2","variables":{"env":{"value":"a"}},` +
		`"resource_changes":[{"address":"a.b","change":{"actions":["create"]}}],` +
		`"prior_state":{"values":{"root_module":{"resources":[{"address":"a.b","values":{"id":"i"}}]}}}}` + "\n"
	for _, seed := range []string{
		small, small + small, "\xff\xfe{\x00}\x00", "1:2 INFO - Unit a\n::debug::" + small + "x " + small,
		`{"level":"error","msg":"x"}` + small, fixture(f, "state.json"), fixture(f, "show-failed.txt"),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		plans, _, err := Read("in", []byte(text))
		if err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				if line != report.Printable(line) {
					t.Fatalf("the message is not printable: %q", err)
				}
			}
			return
		}
		if len(plans) == 0 || len(jsonByUnit(plans)) != len(plans) {
			t.Fatalf("%d plans have %d names", len(plans), len(jsonByUnit(plans)))
		}
		// Whatever came before, a plan on a later line is found or the whole is refused.
		more, _, err := Read("in", []byte("\n"+text+"\n"+small))
		if err == nil && text[0] < 0x80 && len(more) != len(plans)+1 {
			t.Fatalf("one more plan turned %d into %d", len(plans), len(more))
		}
	})
}
