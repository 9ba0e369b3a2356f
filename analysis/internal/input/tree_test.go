package input_test

import (
	"strings"
	"testing"

	"planreview/analysis/internal/input"
	"planreview/analysis/internal/plantest"
)

func TestEachUnitOfTerragruntsTreeNeedsAPlan(t *testing.T) {
	const tree = "04:17:57.168 INFO   The following units will be run, starting with dependencies and then their dependents:\n" +
		".\n├── net\n│   ╰── app\n╰── db\n    ╰── app\n04:17:57.276 INFO   Starting\n╰── no unit\n"
	plan := string(plantest.Constructed{}.JSON()) + "\n"
	if _, _, err := input.Read("log", []byte(tree+strings.Repeat(plan, 3))); err != nil {
		t.Error(err)
	}
	if _, _, err := input.Read("log", []byte(tree+strings.Repeat(plan, 2))); err == nil || !strings.Contains(err.Error(), "2 of the 3") {
		t.Errorf("the error is %v", err)
	}
}
