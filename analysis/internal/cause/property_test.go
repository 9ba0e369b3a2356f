package cause_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

// grouping maps each change to its group, told by describe.
func grouping(r *report.Report, describe func(*report.Group) string) map[string]string {
	groups := map[string]string{}
	for _, c := range r.Changes {
		if c.Subject == report.Resource {
			groups[c.Label()] = describe(c.Group)
		}
	}
	return groups
}

func idAndTitle(g *report.Group) string { return g.ID + " " + g.Title }

func TestTheOrderOfTheEntriesMeansNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, c := range plantest.All(t) {
		shuffled := plantest.WithList(t, c.JSON(t), "resource_changes", func(list []jsontext.Value) []jsontext.Value {
			random.Shuffle(len(list), func(i, j int) { list[i], list[j] = list[j], list[i] })
			return list
		})
		want, got := grouping(analyze(t, c.JSON(t), ""), idAndTitle), grouping(analyze(t, shuffled, ""), idAndTitle)
		if !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", c.Name, got, want)
		}
	}
}

func TestAnUnrelatedChangeLeavesTheOtherGroupsAsTheyWere(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, c := range plantest.All(t) {
		before := analyze(t, c.JSON(t), "")
		// One more object would end what makes these two plans what they are.
		if isAll(before, report.Create) || isAll(before, report.Delete) {
			continue
		}
		address := fmt.Sprintf("%c_widget.extra", 'a'+random.IntN(26))
		extra := fmt.Sprintf(`{"address":%q,"type":"widget","change":{"actions":["update"],"before":{"colour":"c%d"},"after":{"colour":"c%d"}}}`,
			address, random.Int(), random.Int())
		grown := plantest.WithList(t, c.JSON(t), "resource_changes", func(list []jsontext.Value) []jsontext.Value {
			return slices.Insert(list, random.IntN(len(list)+1), jsontext.Value(extra))
		})
		got := grouping(analyze(t, grown, ""), idAndTitle)
		delete(got, address)
		if want := grouping(before, idAndTitle); !maps.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", c.Name, got, want)
		}
	}
}

func isAll(r *report.Report, action report.Action) bool {
	tally := report.Count(r.Changes)
	return tally[action]+tally[report.Read] == tally.Total()
}

func TestRenamingResourcesConsistentlyKeepsTheGroups(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	marker := regexp.MustCompile(`[a-z]x\dx_`)
	members := func(g *report.Group) string {
		var addresses []string
		for _, c := range g.Changes {
			addresses = append(addresses, marker.ReplaceAllString(c.Label(), ""))
		}
		slices.Sort(addresses)
		return string(g.Cause.Kind) + " " + strings.Join(addresses, " ")
	}
	for _, c := range plantest.All(t) {
		before := analyze(t, c.JSON(t), "")
		renamed := analyze(t, renameResources(c.JSON(t), before, random), "")
		want, got := slices.Sorted(maps.Values(grouping(before, members))), slices.Sorted(maps.Values(grouping(renamed, members)))
		if !slices.Equal(got, want) {
			t.Errorf("%s: got\n%s\nwant\n%s", c.Name, strings.Join(slices.Compact(got), "\n"), strings.Join(slices.Compact(want), "\n"))
		}
	}
}

// renameResources puts a random prefix on every resource name, wherever an
// address or a reference has it. That changes their order too.
func renameResources(plan []byte, r *report.Report, random *rand.Rand) []byte {
	types := []string{"no_such_type"}
	for _, c := range r.Changes {
		if c.Type != "" {
			types = append(types, c.Type)
		}
	}
	prefixes := map[string]string{}
	return regexp.MustCompile(`\b(`+strings.Join(slices.Compact(types), "|")+`)\.\w+`).ReplaceAllFunc(plan, func(match []byte) []byte {
		kind, name, _ := strings.Cut(string(match), ".")
		if prefixes[name] == "" {
			prefixes[name] = fmt.Sprintf("%cx%dx_", 'a'+random.IntN(26), random.IntN(10))
		}
		return []byte(kind + "." + prefixes[name] + name)
	})
}

func TestEveryEditInADiffBelongsToACause(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 1))
	scalars := []string{`0`, `3`, `""`, `"a"`, `"b"`, `false`, `true`, `null`, `[]`, `{}`}
	var value func(depth int) string
	value = func(depth int) string {
		if depth == 0 {
			return scalars[random.IntN(len(scalars))]
		}
		first, second := value(random.IntN(depth)), value(random.IntN(depth))
		object := fmt.Sprintf(`{"%c":%s,"%c":%s}`, 'a'+random.IntN(2), first, 'c'+random.IntN(2), second)
		return []string{object, "[" + first + "," + second + "]", strconv.Quote(object), strconv.Quote("a: " + first + "\nb: " + second + "\n")}[random.IntN(4)]
	}
	for range 300 {
		before, after := `{"id":"x","input":`+value(3)+`}`, `{"id":"x","input":`+value(3)+`}`
		c := analyze(t, plantest.Constructed{Entries: []plantest.Entry{{Actions: `["update"]`, Before: before, After: after}}}.JSON(), "").Changes[0]
		isExplained := slices.ContainsFunc(c.Links, func(l report.Link) bool { return slices.Contains(l.Attributes, "input") })
		if before != after && (!isExplained || c.Group.Cause.Kind == report.CauseUnknown) {
			t.Errorf("no cause has the edit from %s to %s", before, after)
		}
	}
}
