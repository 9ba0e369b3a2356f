package textplan_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/internal/textplan"
)

func TestTextAgreesWithJSON(t *testing.T) {
	compareAll(t, filepath.Join(plantest.Root(t), "testdata", "plans", "*", "plan.json"))
}

func TestTextAgreesWithJSONInTheCorpus(t *testing.T) {
	compareAll(t, filepath.Join(plantest.Shared(t, "corpus")+"*", "*", "plan.json"))
}

func TestTextAgreesWithJSONInPublicSamples(t *testing.T) {
	// The JSON beside sample 35 is a stream of three plans.
	compareAll(t, filepath.Join(plantest.Shared(t, "text-plans"), "[12]*.json"))
}

// compareAll compares each JSON file with the text beside it.
func compareAll(t *testing.T, pattern string) {
	paths, _ := filepath.Glob(pattern)
	compared := 0
	for _, path := range paths {
		text, err := os.ReadFile(strings.TrimSuffix(path, ".json") + ".txt")
		if err != nil {
			continue
		}
		compared++
		t.Run(filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), func(t *testing.T) {
			data, _ := os.ReadFile(path)
			want, _, err := plan.Decode(data)
			if err != nil {
				t.Fatal(err)
			}
			comparePlans(t, onlyPlan(t, string(text)), want)
		})
	}
	if compared == 0 {
		t.Fatal("no plan has its text beside it")
	}
}

func onlyPlan(t *testing.T, text string) *plan.Plan {
	t.Helper()
	found, err := textplan.Read(text)
	if err != nil || len(found) != 1 {
		t.Fatalf("got %d plans and the error %v, want one plan", len(found), err)
	}
	return found[0].Plan
}

func comparePlans(t *testing.T, got, want *plan.Plan) {
	if got.Printed.Flaws != nil || got.Errored != want.Errored {
		t.Errorf("flaws are %q and errored is %t, want none and %t", got.Printed.Flaws, got.Errored, want.Errored)
	}
	shown := func(entries ...[]*plan.Change) []*plan.Change {
		return slices.DeleteFunc(slices.Concat(entries...), func(c *plan.Change) bool { return !c.Matters() })
	}
	printed, decoded := shown(got.Resources), shown(want.Resources)
	// Before 0.14, the text has no outputs and the JSON creates them all.
	if !strings.HasPrefix(want.TerraformVersion, "0.") {
		printed, decoded = shown(printed, got.Outputs), shown(decoded, want.Outputs)
	}
	if len(printed) != len(decoded) {
		t.Fatalf("got %d changes, want %d", len(printed), len(decoded))
	}
	for i, entry := range printed {
		other := decoded[i]
		if a, b := outline(entry, want), outline(other, want); a != b {
			t.Errorf("got  %s\nwant %s", a, b)
		}
		c := comparison{t, entry.Address.Text}
		c.holds("before", entry.Before(), other.Before())
		c.holds("after", entry.After(), other.After())
		c.showsEdits(entry, other)
	}
}

// outline spells all of an entry but its values.
func outline(c *plan.Change, of *plan.Plan) string {
	var triggers []string
	for _, path := range c.ReplacePaths {
		triggers = append(triggers, path.Attribute())
	}
	slices.Sort(triggers)
	reason := c.Reason
	// Old JSON has neither, and the text gives no reason for a forget.
	if of.FormatVersion == "0.1" || c.Actions.Forget() {
		triggers, reason = nil, ""
	}
	return fmt.Sprint(c.Address.Text, " ", c.Deposed, " ", c.Type, c.Actions, reason, " ", c.PreviousAddress, c.Importing != nil, slices.Compact(triggers))
}

type comparison struct {
	*testing.T
	address string
}

func (c comparison) holds(side string, printed, whole *plan.Value) {
	for attribute := range printed.All() {
		if !isPartOf(attribute, whole.Get(attribute.Key)) {
			c.Errorf("%s, %s: %s is %s, which is not in the JSON", c.address, side, attribute.Key, attribute.AppendJSON(nil))
		}
	}
}

// showsEdits requires each value that the JSON gains or loses to be in the text.
func (c comparison) showsEdits(printed, decoded *plan.Change) {
	before, after := decoded.Before(), decoded.After()
	for old, planned := range plan.Members(before, after) {
		if old.HasSensitive() || planned.HasSensitive() || printed.LeavesAlone() || printed.Actions.Forget() {
			continue
		}
		for _, side := range []struct{ own, other, printed *plan.Value }{{old, planned, printed.Before()}, {planned, old, printed.After()}} {
			// OpenTofu does not print what blocks held before they turn unknown.
			if side.own == nil || side.other.Is(plan.Unknown) && side.own.At(plan.Path{plan.Index(0)}).Is(plan.Object) && side.printed.Get(side.own.Key) == nil {
				continue
			}
			kept, shown := leaves(side.other), leaves(side.printed.Get(side.own.Key))
			for leaf := range leaves(side.own) {
				if !kept[leaf] && !shown[leaf] {
					c.Errorf("%s: %s has %q in the JSON alone", c.address, side.own.Key, leaf)
				}
			}
		}
	}
}

// leaves returns the lines of all scalars that are not zero, with documents opened.
func leaves(v *plan.Value) map[string]bool {
	found := map[string]bool{}
	var visit func(*plan.Value) bool
	visit = func(item *plan.Value) bool {
		if document := item.EmbeddedJSON(); document != nil {
			return document.Any(visit)
		}
		if item.Kind == plan.Unknown {
			found["(unknown)"] = true
		}
		for line := range strings.Lines(string(item.Text)) {
			found[strings.TrimSpace(line)] = !item.IsZero()
		}
		return false
	}
	v.Any(visit)
	for leaf, counts := range found {
		if !counts || leaf == "" {
			delete(found, leaf)
		}
	}
	return found
}

// isPartOf reports whether the JSON has all that the text shows, in the same place.
func isPartOf(printed, whole *plan.Value) bool {
	switch {
	case printed.IsHidden(), printed.Sensitive, printed.IsZero() && whole.IsZero():
		return true
	case whole.Is(plan.Unknown):
		// Before 1.9, unknown blocks are printed as one whose attributes are all unknown.
		return printed.HasUnknown() && len(leaves(printed)) == 1
	case printed.Is(plan.List) && printed.Len() == 1 && whole.Is(plan.Object):
		// The text does not tell a single block from a list of one.
		return isPartOf(&printed.Items[0], whole)
	case !whole.Is(printed.Kind):
		return false
	case printed.Kind == plan.Object:
		return !slices.ContainsFunc(printed.Items, func(v plan.Value) bool { return !isPartOf(&v, whole.Get(v.Key)) })
	case printed.Kind == plan.List:
		return !slices.ContainsFunc(printed.Items, func(v plan.Value) bool {
			return !v.IsHidden() && !slices.ContainsFunc(whole.Items, func(w plan.Value) bool { return isPartOf(&v, &w) })
		})
	case printed.EmbeddedJSON() != nil:
		return isPartOf(printed.EmbeddedJSON(), whole.EmbeddedJSON())
	}
	return printed.Text.Trimmed() == whole.Text.Trimmed()
}
