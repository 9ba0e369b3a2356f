package review_test

import (
	"fmt"
	"os"
	"testing"

	"planreview/analysis/report"
)

// large repeats the changes of a real plan until there are 10,000.
func large(b *testing.B) *report.Report {
	b.Helper()
	plan := named(b, "deep-cascade")
	originals := plan.Changes
	for i := 0; len(plan.Changes) < 10_000; i++ {
		c := *originals[i%len(originals)]
		c.Address = fmt.Sprintf("module.copy[%d].%s", i/len(originals), c.Address)
		c.Group.Changes, plan.Changes = append(c.Group.Changes, &c), append(plan.Changes, &c)
	}
	return plan
}

func BenchmarkApproveAll(b *testing.B) {
	plan, path := large(b), newPath(b)
	for b.Loop() {
		d := open(b, plan, path, ana)
		must(b, d.Approve(d.All(), ""))
		must(b, os.Remove(path))
	}
}

func BenchmarkOpenAgain(b *testing.B) {
	plan := large(b)
	path := approveAll(b, plan)
	for b.Loop() {
		open(b, plan, path, ana)
	}
}

func BenchmarkOneMoreDecision(b *testing.B) {
	plan := large(b)
	d := open(b, plan, approveAll(b, plan), ana)
	s := d.pick(plan.Changes[0].Address)
	for b.Loop() {
		must(b, d.Reject(s, ""))
	}
}
