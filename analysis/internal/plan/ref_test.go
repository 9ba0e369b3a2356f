package plan_test

import (
	"strings"
	"testing"

	"planreview/analysis/internal/plan"
)

func TestReferencesAreCutIntoTheirParts(t *testing.T) {
	for text, want := range map[string]string{
		`aws_subnet.this["a.b"].tags["x/y"]`: `aws_subnet.this ["a.b"] tags["x/y"]`,
		`data.aws_ami.node.id`:               `data.aws_ami.node  id`,
		`module.net[0].subnets[1].id`:        `net [0] subnets[1].id`,
		`var.settings["size"]`:               `settings  size`,
		`each.value.hex`:                     `value  hex`,
	} {
		if ref := plan.ParseRef(text); ref.Name+" "+string(ref.Key)+" "+ref.Path.String() != want {
			t.Errorf("%s: got %+v", text, ref)
		}
	}
}

func FuzzRef(f *testing.F) {
	f.Add(`module.a["x.y]\"z"].out[0].id`)
	f.Fuzz(func(t *testing.T, text string) {
		if ref := plan.ParseRef(text); ref.Text != text || !strings.Contains(text, string(ref.Key)) {
			t.Errorf("%+v is not made of %q", ref, text)
		}
	})
}
