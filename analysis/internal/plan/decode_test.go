package plan_test

import (
	"encoding/json"
	"errors"
	"io"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
)

func decode(t *testing.T, text string) *plan.Plan {
	t.Helper()
	p, _, err := plan.Decode([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// change decodes a constructed plan with one change.
func change(t *testing.T, body string) *plan.Change {
	t.Helper()
	return decode(t, `{"resource_changes":[{"address":"a.b","change":{"actions": ["update"], `+body+`}}]}`).Resources[0]
}

func TestRealPlansReadAsTerraformJSONReadsThem(t *testing.T) {
	for _, c := range plantest.All(t) {
		compareWithReference(t, c.Name, c.JSON(t))
	}
}

func TestPublicPlansReadAsTerraformJSONReadsThem(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(plantest.Shared(t, "public-plans"), "*", "*.json"))
	for _, path := range paths {
		compareWithReference(t, path, plantest.Case{Dir: filepath.Dir(path)}.Read(t, filepath.Base(path)))
	}
}

func compareWithReference(t *testing.T, name string, data []byte) {
	t.Helper()
	got, _, err := plan.Decode(data)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	var reference tfjson.Plan
	reference.UseJSONNumber(true)
	if json.Unmarshal(data, &reference) != nil {
		return // The reference refuses a plan without a format_version.
	}
	if len(got.Resources) != len(reference.ResourceChanges)+len(reference.DeferredChanges) || len(got.Outputs) != len(reference.OutputChanges) {
		t.Fatalf("%s: entries are lost", name)
	}
	entries := map[string][]*plan.Change{}
	for _, c := range got.Resources {
		entries[c.Address.Text+c.Deposed] = append(entries[c.Address.Text+c.Deposed], c)
	}
	for _, want := range reference.ResourceChanges {
		before, _ := json.Marshal(want.Change.Before)
		wantBefore, _ := plan.ParseJSON(string(before))
		if !slices.ContainsFunc(entries[want.Address+want.DeposedKey], func(c *plan.Change) bool {
			return slices.Equal(c.Actions, want.Change.Actions) && c.Reason == want.ActionReason &&
				len(c.ReplacePaths) == len(want.Change.ReplacePaths) && c.Before().Equal(wantBefore)
		}) {
			t.Errorf("%s: %s differs", name, want.Address)
		}
	}
}

func TestNumbersKeepTheirDigits(t *testing.T) {
	after := change(t, `"after":{"big":12345678901234567891,"small":0.10}`).After()
	if after.Get("big").Text != "12345678901234567891" || after.Get("small").Text != "0.10" {
		t.Errorf("got %+v", after.Items)
	}
}

func TestUnknownsTakeTheirPlaces(t *testing.T) {
	after := change(t, `"after":{"now":["x",null],"old":["x"],"map":{"k":"v"}},
		"after_unknown":{"now":[false,true],"old":[true,false],"map":{"u":true},"list":true,"id":true,"absent":false},
		"after_sensitive":{"list":[]}`).After()
	unknown := func(steps ...plan.Step) bool { return after.At(steps).Is(plan.Unknown) }
	if !unknown(plan.Attr("now"), plan.Index(1)) || !unknown(plan.Attr("map"), plan.Attr("u")) || !unknown(plan.Attr("id")) {
		t.Errorf("an unknown is missing from %+v", after.Items)
	}
	if old := after.Get("old"); !old.Items[0].Is(plan.Unknown) || old.Items[1].Text != "x" {
		t.Errorf("an element that an old plan leaves out is not put back: %+v", old.Items)
	}
	if after.Get("list").Becomes != plan.List || after.Get("id").Becomes != plan.Null || after.Get("absent") != nil {
		t.Errorf("the shapes are wrong: %+v", after.Items)
	}
}

func TestAMarkCoversAllBelowIt(t *testing.T) {
	before := change(t, `"before":{"a":{"b":["x"]},"c":"y","d":"z"},"before_sensitive":{"a":true,"d":[true]}`).Before()
	if !before.Get("a").Get("b").Items[0].Sensitive || before.Get("c").Sensitive || !before.Get("d").Sensitive {
		t.Errorf("got %+v", before.Items)
	}
}

func TestSingleBlocksKeepTheirReferences(t *testing.T) {
	p := decode(t, `{"format_version":"1.2","planned_values":{},"configuration":{"root_module":{"resources":[{"address":"a.b","expressions":{
		"single":{"references":{"references":["c.d[0].id","c.d[0]","c.d","c.d","var.e"]}}}}]}}}`)
	expr := p.Root.Blocks["a.b"].Arguments["single"]
	var refs []string
	for _, ref := range expr.Refs {
		refs = append(refs, ref.Text)
	}
	if !slices.Equal(refs, []string{"c.d[0].id", "c.d", "var.e"}) || !slices.Equal(slices.Collect(maps.Keys(expr.Fields)), []string{"references"}) {
		t.Errorf("got %v in %v", refs, expr.Fields)
	}
}

func TestWhatIsNoPlanIsRefused(t *testing.T) {
	_, length, err := plan.Decode([]byte(`{"version":4,"checks":7,"serial":1} rest`))
	if notAPlan, ok := errors.AsType[*plan.NotAPlanError](err); !ok || !slices.Contains(notAPlan.Keys, "serial") || length != 35 {
		t.Errorf("got %v after %d bytes", err, length)
	}
	for text, want := range map[string]string{
		`{"format_version":"2.0","planned_values":{}}`:                      "2.0",
		`{"resource_changes":[{"address":"a.b"}],"resource_changes":[]}`:    "twice",
		`{"resource_changes":[{"address":"a.b","change":"hunter2secret"}]}`: "/resource_changes/0/change",
		`{"resource_changes":[{}]}`:                                         "no address",
	} {
		if _, _, err := plan.Decode([]byte(text)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want an error about %q that quotes no value", text, err, want)
		}
	}
}

func TestReadingAheadOnALongLineChangesNothing(t *testing.T) {
	plain := string(plantest.Named(t, "drift").JSON(t))
	want := decode(t, plain)
	padding := `{"padding":"` + strings.Repeat("x", 1<<20) + `",`
	for name, start := range map[string]string{
		"where the guess is right": padding,
		"where it is wrong":        padding + `"decoy":{"resource_changes":[],"prior_state":7},`,
	} {
		text := start + strings.TrimSpace(plain[1:])
		got, length, err := plan.Decode([]byte(text + " and more"))
		if err != nil || length != len(text) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v after %d of %d bytes, or another plan", name, err, length, len(text))
		}
		if _, _, err := plan.Decode([]byte(text[:len(text)-9])); !errors.Is(err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: a cut-off plan gives %v", name, err)
		}
	}
}

func TestAPartReadsAsItDoesInTheWhole(t *testing.T) {
	var compare func(name string, path plan.Path, whole *plan.Value, partAt func(plan.Path) *plan.Value)
	compare = func(name string, path plan.Path, whole *plan.Value, partAt func(plan.Path) *plan.Value) {
		want := whole.At(path)
		if got := partAt(path); !reflect.DeepEqual(got, want) {
			t.Errorf("%s at %s is %+v by itself, and %+v in the whole", name, path, got, want)
		}
		if len(path) < 2 && want.Is(plan.Object) {
			compare(name, append(slices.Clip(path), plan.Attr("no such member")), whole, partAt)
			for member := range want.All() {
				compare(name, append(slices.Clip(path), plan.Attr(member.Key)), whole, partAt)
			}
		}
	}
	for _, c := range plantest.All(t) {
		p := decode(t, string(c.JSON(t)))
		for _, entry := range slices.Concat(p.Resources, p.Drift, p.Outputs) {
			compare(c.Name+": the old "+entry.Address.Text, nil, entry.Before(), entry.BeforeAt)
			compare(c.Name+": the new "+entry.Address.Text, nil, entry.After(), entry.AfterAt)
		}
	}
}
