package diffview_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

func describeWithCode(t *testing.T, data []byte, source string) map[string]*report.Change {
	t.Helper()
	decoded, _, err := plan.Decode(data)
	if err == nil {
		decoded, err = new(load.Versions).Apply(source, decoded)
	}
	if err != nil {
		t.Fatal(err)
	}
	changes := map[string]*report.Change{}
	for _, c := range describePlan(decoded) {
		changes[c.Address] = c
	}
	return changes
}

// lengthsOf puts "!" before each collection that is highlighted.
func lengthsOf(c *report.Change) string {
	var all []string
	for _, u := range c.UnknownCollections {
		if u.IsHighlighted() {
			all = append(all, "!"+u.Text)
		} else if u.Origin != report.Provider {
			all = append(all, u.Text)
		}
	}
	return strings.Join(all, " | ")
}

func TestTheCodeCountsWhatAProviderMerged(t *testing.T) {
	c := plantest.Named(t, "hazard-asg-tags-module")
	group := describeWithCode(t, c.JSON(t), c.SavedPlan())[`module.node_group["batch"].aws_autoscaling_group.this`]
	tags := "may grow (4 known, 1 unknown); the code gives 6 entries"
	if got := lengthsOf(group); got != "!tags: "+tags+"; waits for random_pet.cluster.id | !vpc_zone_identifier: 2 entries, of which 2 are not known yet; waits for aws_subnet.private.id" {
		t.Error(got)
	}
	if diff := text(group.Diff(false)); !strings.Contains(diff, tags) {
		t.Error(diff)
	}
}

func TestADynamicBlockBesideAFixedOneStillWaits(t *testing.T) {
	c := plantest.Named(t, "hazard-dynamic-blocks")
	group := describeWithCode(t, c.JSON(t), c.SavedPlan())["aws_security_group.beside_a_fixed_rule"]
	if got := lengthsOf(group); !strings.HasPrefix(got, "!egress[") {
		t.Errorf("got %q", got)
	}
}

// The plans are constructed. Each leaves the attribute ids unknown, as a whole unless it has planned entries.
func TestALengthIsHighlightedOnlyWhileItWaits(t *testing.T) {
	const (
		waits   = "; waits for peer.a.id"
		dynamic = "dynamic \"ids\" {\nfor_each = %s\ncontent { id = ids.value }\n}"
	)
	for _, c := range []struct{ code, planned, want string }{
		{code: fmt.Sprintf(dynamic, `false ? [peer.a.id] : []`)},
		{code: `ids = length([peer.a.id]) > 1 ? [peer.a.id] : null`},
		{code: fmt.Sprintf(dynamic, `split(",", peer.a.id)`), want: "!ids: length unknown until apply" + waits},
		{code: `ids = ["a", "b", peer.a.id]`, want: "!ids: 3 entries, of which 1 is not known yet" + waits},
		{code: `ids = distinct(["a", "a", peer.a.id])`, want: "!ids: probably 2 entries, of which 1 is not known yet" + waits},
		{code: `ids = [peer.a.id]`, want: "ids: 1 entry, of which 1 is not known yet" + waits},
		{code: `ids = { a = 1, b = peer.a.id }`, want: "ids: 2 entries, of which 1 is not known yet" + waits},
		{code: `ids = ["a", peer.a.id]`, planned: `["a", null]`, want: "ids: 2 entries, of which 1 is not known yet" + waits},
		{code: `ids = sensitive(["a", peer.a.id])`, want: "!ids: length unknown until apply" + waits},
		{code: `ids = provider::other::pick(peer.a.id)`, want: "!ids: length unknown until apply" + waits},
	} {
		dir := t.TempDir()
		code := "resource \"peer\" \"a\" {}\nresource \"thing\" \"this\" {\n" + c.code + "\n}\n"
		if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(code), 0o600); err != nil {
			t.Fatal(err)
		}
		thing := plantest.Entry{Address: "thing.this", Actions: `["create"]`, After: `{}`, Unknown: `{"ids": true}`, AfterSensitive: `{"ids": []}`}
		if c.planned != "" {
			thing.After, thing.Unknown = `{"ids": `+c.planned+`}`, `{"ids": [false, true]}`
		}
		expressions := ""
		if strings.HasPrefix(c.code, "ids") {
			expressions = `"ids": {"references": [` + strings.TrimSuffix(strings.Repeat(`"peer.a.id", "peer.a",`, strings.Count(c.code, "peer.a")), ",") + `]}`
		}
		changes := describeWithCode(t, plantest.Constructed{
			Entries:    []plantest.Entry{{Address: "peer.a", Actions: `["create"]`, After: `{}`, Unknown: `{"id": true}`}, thing},
			RootModule: `{"resources": [{"address": "peer.a"}, {"address": "thing.this", "expressions": {` + expressions + `}}]}`,
		}.JSON(), dir)
		if got := lengthsOf(changes["thing.this"]); got != c.want {
			t.Errorf("%s gives %q, want %q", c.code, got, c.want)
		}
	}
}
