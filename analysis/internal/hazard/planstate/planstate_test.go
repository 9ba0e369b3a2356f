package planstate_test

import (
	"testing"

	"planreview/analysis/internal/hazard/hazardtest"
	"planreview/analysis/internal/hazard/planstate"
	"planreview/analysis/internal/plantest"
)

func TestAnErroredPlanIsNotAlsoCalledIncomplete(t *testing.T) {
	findings := hazardtest.In(t, "errored")
	findings.Expect(planstate.Errored, "plan high proven")
	findings.Expect(planstate.Incomplete)
	findings.Expect(planstate.FailedCheck, "plan medium proven", "plan medium proven").Says("Fewer than three replicas")
}

func TestAWholePlanRaisesNothingAndAPartOfOneIsHigh(t *testing.T) {
	if findings := hazardtest.In(t, "empty").All; len(findings) > 0 {
		t.Errorf("an empty plan raises %s", findings[0].Rule)
	}
	partial := plantest.Named(t, "drift").Edited(t, `"complete":true`, `"complete":false`)
	hazardtest.InJSON(t, partial, "").Expect(planstate.Incomplete, "plan high proven")
}

func TestAnUpgradeCountsOnlyIfNobodyAskedForIt(t *testing.T) {
	hazardtest.In(t, "module-upgrade").Expect(planstate.UnpinnedModule)
	for _, version := range []string{`""`, `">= 2.0"`} {
		unpinned := plantest.Named(t, "module-upgrade").Edited(t, `"version_constraint":"3.0.0"`, `"version_constraint":`+version)
		hazardtest.InJSON(t, unpinned, "").Expect(planstate.UnpinnedModule, `module.job["cleanup"].aws_iam_role_policy.logs medium likely`)
	}
}

func TestALookupCountsOnlyIfItTakesTheNewest(t *testing.T) {
	hazardtest.In(t, "newer-ami").Expect(planstate.NewestLookup, `module.nodes["general"].aws_launch_configuration.this medium likely`).
		Says("upstream data.aws_ami.node")
	exact := plantest.Named(t, "newer-ami").Edited(t, `"most_recent":true`, `"most_recent":false`)
	hazardtest.InJSON(t, exact, "").Expect(planstate.NewestLookup)
}
