package analysis_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/plantest"
)

var mutants = flag.Int("mutants", 3, "how many mutants of each plan the property tests try")

// place is a member of a JSON object, which a mutation can overwrite.
type place struct {
	object map[string]any
	key    string
}

func placesIn(value any, keep func(key string) bool) (places []place) {
	switch value := value.(type) {
	case []any:
		for _, element := range value {
			places = append(places, placesIn(element, keep)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if keep(key) {
				places = append(places, place{value, key})
			}
			places = append(places, placesIn(value[key], keep)...)
		}
	}
	return places
}

// mutate deletes some members, and gives others the value of a member with the
// same key. That leaves a plan well-formed enough to reach the later stages.
func mutate(t testing.TB, plan []byte, random *rand.Rand, keep func(key string) bool) []byte {
	t.Helper()
	var document any
	if err := json.Unmarshal(plan, &document); err != nil {
		t.Fatal(err)
	}
	places := placesIn(document, keep)
	values := map[string][]json.RawMessage{}
	for _, p := range places {
		if text, _ := json.Marshal(p.object[p.key]); len(text) < 2000 {
			values[p.key] = append(values[p.key], text)
		}
	}
	for range min(len(places), 1+len(places)/20) {
		p := places[random.IntN(len(places))]
		if others := values[p.key]; len(others) > 0 && random.IntN(4) > 0 {
			p.object[p.key] = others[random.IntN(len(others))]
		} else if p.key != "address" {
			delete(p.object, p.key)
		}
	}
	mutant, err := json.Marshal(document)
	if err != nil {
		t.Fatal(err)
	}
	return mutant
}

func TestAMutatedPlanIsRefusedOrLosesNoChange(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	opened := 0
	for _, c := range plantest.All(t) {
		for range *mutants {
			mutant := mutate(t, c.JSON(t), random, func(string) bool { return true })
			if r, err := analyzeJSON(mutant); err == nil {
				opened++
				checkNothingIsLost(t, c.Name, mutant, r)
				everythingShown(t, r)
			}
		}
	}
	if opened == 0 {
		t.Error("no mutant reached the analysis")
	}
}

func TestNoRewiringOfAPlanShowsASecret(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	isWiring := func(key string) bool {
		return slices.Contains(strings.Fields("actions action_reason replace_paths depends_on references after_unknown"), key)
	}
	for _, c := range plantest.All(t) {
		for range *mutants * min(len(c.Expected(t).Secrets), 4) {
			if r, err := analyzeJSON(mutate(t, c.JSON(t), random, isWiring)); err == nil {
				checkNoSecretIsShown(t, c, r)
			}
		}
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, name := range []string{"hazard-asg-tags", "hazard-rename-same-name", "errored", "refresh-only", "hidden-edit"} {
		f.Add(plantest.Named(f, name).JSON(f))
		f.Add(plantest.Named(f, name).Read(f, "plan.txt"))
	}
	f.Add([]byte(`{"resource_changes":[{"address":"module.m[0].a.b[1]","change":{"actions":["update"],"before":{"x":["a"]},"after":{"x":[null]},"after_unknown":{"x":[true]}}}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := analyzeJSON(bytes.Clone(data))
		if err != nil {
			return
		}
		if shown := everythingShown(t, r); strings.ContainsAny(shown, "\x1b\u202e") {
			t.Error("a control character reaches the output")
		}
		for _, c := range r.Changes {
			if !slices.Contains(c.Group.Changes, c) {
				t.Errorf("%s is in no group", c.Address)
			}
		}
	})
}
