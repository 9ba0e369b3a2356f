package addr_test

import (
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/addr"
)

func TestKeysMayHoldDotsBracketsAndQuotes(t *testing.T) {
	const text = `module.a["x.y]\"z"].module.b[0].data.t.n["module.c[1]"]`
	want := addr.Instance{Text: text, Module: `module.a["x.y]\"z"].module.b[0]`, Resource: "data.t.n", Key: `["module.c[1]"]`}
	if got := addr.Parse(text); got != want || got.Type() != "t" || !got.IsData() {
		t.Errorf("got %+v", got)
	}
	if got := addr.BlockOf(text); got != "module.a.module.b.data.t.n" {
		t.Errorf("got %s", got)
	}
}

func TestIndexesSortAsNumbers(t *testing.T) {
	want := []string{"a.b", "a.b[2]", "a.b[10]", "a.b[11]", "a.b[100]", "module.m[9].a.b", "module.m[10].a.a"}
	got := slices.Clone(want)
	slices.Reverse(got)
	if slices.SortFunc(got, addr.Compare); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestAModuleContainsOnlyWhatIsBelowIt(t *testing.T) {
	for inner, want := range map[addr.Module]bool{
		"module.web": true, "module.web.module.dns": true, "module.web_dns": false, "module.web[0]": false, "": false,
	} {
		if got := addr.Module("module.web").Contains(inner); got != want {
			t.Errorf("module.web contains %q: got %v", inner, got)
		}
	}
	if !addr.Block("").Contains("aws_vpc.main") || addr.Block("aws_vpc.main").Contains("aws_vpc.main2") {
		t.Error("the root holds every block, and a resource block only itself")
	}
}

func FuzzAddress(f *testing.F) {
	f.Add(`module.a["x.y]\"z"].module.b[0].data.t.n["k"]`, `a.b[10]`)
	f.Add(`module.`, `module.a["\`)
	f.Fuzz(func(t *testing.T, text, other string) {
		address := addr.Parse(text)
		if !strings.HasPrefix(text, string(address.Module)) || !strings.HasSuffix(text, address.Resource+string(address.Key)) ||
			len(address.Module)+len(address.Resource)+len(address.Key) < len(text)-1 {
			t.Errorf("%+v loses part of its text", address)
		}
		if bare := addr.BlockOf(text); strings.Contains(string(bare), "[") {
			t.Errorf("%q keeps a key", bare)
		}
		order := addr.Compare(text, other)
		if order != -addr.Compare(other, text) || (order == 0) != (text == other) {
			t.Errorf("%q and %q have no order", text, other)
		}
	})
}
