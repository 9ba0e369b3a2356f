package cause_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

func TestTitlesAreUnlikeAndUseRealAddresses(t *testing.T) {
	subject := regexp.MustCompile(`^…?((?:module|data|aws|google|azurerm|terraform|random|local|null)[._][^\s:]+):? `)
	for _, c := range slices.Concat(plantest.All(t), plantest.PullRequests(t)) {
		r, seen := analyze(t, c.JSON(t), ""), map[string]bool{}
		for _, g := range r.Groups {
			if seen[g.Title] {
				t.Errorf("%s has the title %q twice", c.Name, g.Title)
			}
			seen[g.Title] = true
			named := subject.FindStringSubmatch(g.Title)
			isNamed := func(change *report.Change) bool {
				return strings.Contains(withoutKeys(change.Address+" "+change.MovedFrom), withoutKeys(named[1]))
			}
			if named != nil && !slices.ContainsFunc(r.Changes, isNamed) && !strings.Contains(g.Cause.Origin, named[1]) {
				t.Errorf("%s: the title %q names no address of the plan", c.Name, g.Title)
			}
		}
	}
}

func withoutKeys(address string) string {
	return regexp.MustCompile(`\[[^\]]*\]`).ReplaceAllString(address, "")
}

func TestOneInstancesValueNeverStandsForSeveral(t *testing.T) {
	r := analyze(t, plantest.In(t, "pull-requests", "monitoring").JSON(t), "")
	const want = "aws_ssm_parameter.ticket: insecure_value changed (values differ)"
	if !slices.ContainsFunc(r.Groups, func(g *report.Group) bool { return g.Title == want }) {
		t.Errorf("no group is called %q", want)
	}
}
