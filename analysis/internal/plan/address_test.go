package plan_test

import (
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/plan"
)

func TestKeysMayHoldDotsBracketsAndQuotes(t *testing.T) {
	const text = `module.a["x.y]\"z"].module.b[0].data.t.n["module.c[1]"]`
	want := plan.Address{Text: text, Module: `module.a["x.y]\"z"].module.b[0]`, Resource: "data.t.n", Key: `["module.c[1]"]`}
	if got := plan.ParseAddress(text); got != want || got.Type() != "t" || !got.IsData() {
		t.Errorf("got %+v", got)
	}
	if got := plan.WithoutKeys(text); got != "module.a.module.b.data.t.n" {
		t.Errorf("got %s", got)
	}
}

func TestIndexesSortAsNumbers(t *testing.T) {
	want := []string{"a.b", "a.b[2]", "a.b[10]", "a.b[11]", "a.b[100]", "module.m[9].a.b", "module.m[10].a.a"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, plan.CompareAddresses); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestReferencesAreCutIntoTheirParts(t *testing.T) {
	for text, want := range map[string]string{
		`aws_subnet.this["a.b"].tags["x/y"]`: `aws_subnet.this ["a.b"] tags["x/y"]`,
		`data.aws_ami.node.id`:               `data.aws_ami.node  id`,
		`module.net[0].subnets[1].id`:        `net [0] subnets[1].id`,
		`var.settings["size"]`:               `settings  size`,
		`each.value.hex`:                     `value  hex`,
	} {
		if ref := plan.ParseRef(text); ref.Name+" "+ref.Key+" "+ref.Path.String() != want {
			t.Errorf("%s: got %+v", text, ref)
		}
	}
}

func FuzzAddress(f *testing.F) {
	f.Add(`module.a["x.y]\"z"].module.b[0].data.t.n["k"]`, `a.b[10]`)
	f.Add(`module.`, `module.a["\`)
	f.Fuzz(func(t *testing.T, text, other string) {
		address := plan.ParseAddress(text)
		if !strings.HasPrefix(text, address.Module) || !strings.HasSuffix(text, address.Resource+address.Key) ||
			len(address.Module+address.Resource+address.Key) < len(text)-1 {
			t.Errorf("%+v loses part of its text", address)
		}
		if bare := plan.WithoutKeys(text); strings.Contains(bare, "[") {
			t.Errorf("%q keeps a key", bare)
		}
		order := plan.CompareAddresses(text, other)
		if order != -plan.CompareAddresses(other, text) || (order == 0) != (text == other) {
			t.Errorf("%q and %q have no order", text, other)
		}
		_, _ = plan.ParseRef(text).Path.String(), plan.KeyText(address.Key)
	})
}
