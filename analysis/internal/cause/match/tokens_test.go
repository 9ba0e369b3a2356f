package match

import (
	"testing"

	"planreview/analysis/internal/plan"
)

func TestAValueIsHeldOnlyAsWholeTokens(t *testing.T) {
	for _, story := range []struct {
		text, value plan.Text
		want        bool
	}{
		{"app-prod-logs", "prod", true},
		{"app-production-logs", "prod", false},
		{"10.0.12.0/24", "10.0.1", false},
		{"timeout=60m", "60", true},
		{"timeout=600", "60", false},
		{"sg-60abcdef", "60", false},
		{"image:v1.2.3", "1.2.3", true},
		{"image:1.2.30", "1.2.3", false},
		{"anything", "", false},
	} {
		if got := Holds([]plan.Text{story.text}, story.value); got != story.want {
			t.Errorf("holds(%q, %q) = %v", string(story.text), string(story.value), got)
		}
	}
}

func TestOneEditHasOneSignatureInAnyShape(t *testing.T) {
	signature := func(old, planned plan.Text) string {
		gone, fresh := WithoutCommon(old.Split("\n"), planned.Split("\n"))
		return string((&Diff{Old: gone, New: fresh}).Signature())
	}
	for _, pair := range [][2]string{
		{signature("silver", "gold"), signature("tier: silver\nsize: 3\n", "tier: gold\nsize: 3\n")},
		{signature("10.0.0.0/16", "10.7.0.0/16"), signature("10.0.3.0/24", "10.7.3.0/24")},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%q and %q should be the same", pair[0], pair[1])
		}
	}
	if signature("10.0.1.0/24", "10.0.2.0/24") == signature("10.0.3.0/24", "10.0.4.0/24") {
		t.Error("two subnets that move are not one edit")
	}
}
