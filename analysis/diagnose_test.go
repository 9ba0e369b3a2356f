package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"planreview/analysis"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

func diagnose(t *testing.T, log string, plan []byte) *report.Diagnosis {
	t.Helper()
	d, err := analysis.Diagnose([]byte(log), []analysis.Input{{Name: "plan.json", Data: plan}}, analysis.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func constructedPlan(entries ...plantest.Entry) []byte {
	return plantest.Constructed{Entries: entries}.JSON()
}

func TestDiagnoseExplainsEveryRealFailure(t *testing.T) {
	for _, c := range plantest.All(t) {
		expected := c.Expected(t)
		if expected.Apply != "failed" {
			continue
		}
		var got, want []string
		for _, failure := range diagnose(t, string(c.Read(t, "apply.log")), c.JSON(t)).Failures {
			if failure.Change == nil || failure.Cause == "" || failure.Remedy == "" {
				t.Fatalf("%s: %+v", c.Name, failure)
			}
			got = append(got, failure.Change.Address)
		}
		for _, failure := range expected.Failures {
			want = append(want, failure.Address)
		}
		slices.Sort(got)
		slices.Sort(want)
		if !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("%s: got %q, want %q", c.Name, got, want)
		}
	}
}

const inconsistency = "Error: Provider produced inconsistent final plan\n\nWhen expanding the plan for thing.this to include new values\n" +
	"learned so far during apply, provider \"p\" produced an invalid new value for\n"

// The logs in the tests below are constructed.
func TestDiagnoseKnowsEachKindOfError(t *testing.T) {
	for message, want := range map[string]string{
		inconsistency + `.set: planned set element cty.StringVal("a") does not correlate with any element in actual.`: "element of a set",
		inconsistency + `.environment: block count changed from 0 to 1.`:                                              "block was missing",
		inconsistency + `.rule: block set length changed from 1 to 2.`:                                                "number of blocks",
		inconsistency + `.ids: element 1 has vanished.`:                                                               "gained or lost",
		inconsistency + `.labels: was null, but now cty.MapValEmpty(cty.String).`:                                     "planned as empty",
		inconsistency + `.launch_template[0].version: was cty.StringVal("1"), but now cty.StringVal("2").`:            "version moved on",
		inconsistency + `.env: inconsistent values for sensitive attribute.`:                                          "sensitive value",
		inconsistency + `.size: was cty.NumberIntVal(1), but now cty.NumberIntVal(2).`:                                "known value changed",
		inconsistency + `.x: wrong final value type: string required.`:                                                "contradicted",
		"Error: Error acquiring the state lock":                                                                       "could not be locked",
		"Error: deleting S3 Bucket (b): BucketNotEmpty: The bucket you tried to delete is not empty":                  "not empty",
		"Error: deleting Security Group (sg-1): DependencyViolation: resource sg-1 has a dependent object":            "still in use",
		"Error: googleapi: Error 409: The resource 'x' already exists, alreadyExists":                                 "name is taken",
		"Error: creating VPC: RequestLimitExceeded":                                                                   "throttled",
		"Error: creating VPC: VpcLimitExceeded":                                                                       "quota",
	} {
		if got := diagnose(t, message, constructedPlan(plantest.Entry{})).Failures[0].Title; !strings.Contains(got, want) {
			t.Errorf("%s is called %q", message, got)
		}
	}
}

func TestDiagnoseClaimsNoMoreThanTheLogHolds(t *testing.T) {
	plan := constructedPlan(plantest.Entry{Address: "thing.a"}, plantest.Entry{Address: "thing.b"})
	const started = "thing.a: Modifying... [id=one]\nthing.b: Modifying... [id=two]\n"
	for log, want := range map[string]string{
		started + "Error: the moon is full":       "which of 2 changes it is: thing.a, thing.b",
		started + "Error: the moon is full (two)": "thing.b The error names no address. It is probably",
		"Error: odd\n\n  with thing.c,\n":         "Is it the plan that was applied?",
	} {
		failure := diagnose(t, log, plan).Failures[0]
		got := failure.Tie
		if failure.Change != nil {
			got = failure.Change.Address + " " + got
		}
		if failure.Cause != "" || !strings.Contains(got, want) {
			t.Errorf("%q gives %q and the cause %q", log, got, failure.Cause)
		}
	}
}

func TestDiagnoseWarnsOfAReplacementThatOnlyDestroyed(t *testing.T) {
	d := diagnose(t, "thing.this: Destroying... [id=1]\nthing.this: Destruction complete after 1s\nthing.this: Creating...\nError: no room\n",
		constructedPlan(plantest.Entry{Actions: `["delete", "create"]`}))
	if len(d.LeftDestroyed) != 1 || len(d.Applied) != 0 {
		t.Errorf("%+v", d)
	}
}

func TestDiagnoseCoversWhatTheLogReveals(t *testing.T) {
	plan := constructedPlan(plantest.Entry{
		Before: `{}`, After: `{"name": "web", "pin": "1234", "phrase": "CANARY two words", "env": {"a": "b"}}`,
		Unknown: `{"env": {"key": true}}`, AfterSensitive: `{"pin": true, "phrase": true, "env": {"key": true}}`,
	})
	for log, want := range map[string]string{
		inconsistency + `.env: was cty.StringVal("b"), but now cty.StringVal("CANARY").`: `was cty.StringVal("b"), but now cty.StringVal("(sensitive)")`,
		inconsistency + `.pin: was null, but now cty.NumberIntVal(4321).`:                `cty.NumberIntVal((sensitive))`,
		inconsistency + `.name: was cty.StringVal("web"), but now cty.StringVal("app").`: `but now cty.StringVal("app")`,
		"Error: refused\n\n  with thing.this,\n\n'web' can't take '1234' or 'CANARY'":    `'web' can't take '(sensitive)' or '(sensitive)'`,
		"Error: refused\n\nthe phrase CANARY two\nwords is weak":                         `the phrase (sensitive) is weak`,
		`Error: sent {"AdminPassword": "CANARY"} to https://u:CANARY@h/?token=CANARY`:    `{"AdminPassword": "(sensitive)"} to https://u:(sensitive)@h/?token=(sensitive)`,
	} {
		if got := fmt.Sprint(diagnose(t, log, plan).Failures[0].Errors); !strings.Contains(got, want) || strings.Contains(got, "CANARY") {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
