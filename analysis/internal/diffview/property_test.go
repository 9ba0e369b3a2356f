package diffview_test

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
)

// hole stands in a random value where a test puts its own leaf.
const hole = "HOLE"

// values makes random JSON with exactly one hole, which may lie inside strings
// that hold JSON, scripts or base64.
type values struct{ *rand.Rand }

func (v values) filler(depth int) string {
	switch kind := v.IntN(8); {
	case kind < 2 && depth > 0:
		return v.collection(depth, v.filler(depth-1))
	case kind < 4:
		return []string{"null", "true", "0", `""`, "[]", "{}"}[v.IntN(6)]
	}
	return fmt.Sprintf(`"w%d"`, v.IntN(4))
}

func (v values) collection(depth int, with string) string {
	items := make([]string, 1+v.IntN(4))
	for i := range items {
		items[i] = v.filler(depth - 1)
	}
	items[v.IntN(len(items))] = with
	if v.IntN(2) == 0 {
		return "[" + strings.Join(items, ",") + "]"
	}
	for i, key := range []string{"name", "tags", "tags_all", "value"}[:len(items)] {
		items[i] = strconv.Quote(key) + ":" + items[i]
	}
	return "{" + strings.Join(items, ",") + "}"
}

// around returns a function that puts a leaf's text deep inside a random value.
func (v values) around(depth int) func(leaf string) string {
	if depth == 0 {
		return strconv.Quote
	}
	inner := v.around(depth - 1)
	switch v.IntN(6) {
	case 0:
		return func(leaf string) string { return strconv.Quote("[" + inner(leaf) + "]") }
	case 1:
		lead := strings.Repeat("echo x\n", v.IntN(9))
		return func(leaf string) string { return strconv.Quote(lead + "set " + leaf + "\nexit\n") }
	case 2:
		return func(leaf string) string {
			return `"` + base64.StdEncoding.EncodeToString([]byte("#!/bin/sh\nrun "+leaf)) + `"`
		}
	}
	frame := v.collection(depth, hole)
	return func(leaf string) string { return strings.Replace(frame, hole, inner(leaf), 1) }
}

func TestAnyMutatedLeafShowsInTheFoldedDiff(t *testing.T) {
	random := values{rand.New(rand.NewPCG(1, 1))}
	for range 1500 {
		around := random.around(random.IntN(5))
		c := describe(t, edit(around("was-this"), around("is-that")))
		var isRemoved, isAdded bool
		for _, line := range c.Diff(false) {
			isRemoved = isRemoved || strings.Contains(line.String(), "was-this") && line.Sign != "+" && line.Sign != " "
			isAdded = isAdded || strings.Contains(line.String(), "is-that") && line.Sign != "-" && line.Sign != " "
		}
		if !isRemoved || !isAdded {
			t.Fatalf("%s gives%s", around("was-this"), text(c.Diff(false)))
		}
		if c.Likeness == describe(t, edit(around("was-this"), around("is-other"))).Likeness {
			t.Fatalf("two edits of %s are alike", around("was-this"))
		}
	}
}

func TestAPlantedSecretNeverShowsButItsChangeDoes(t *testing.T) {
	random := values{rand.New(rand.NewPCG(2, 2))}
	secrets := secretEntry(`["PLANTED <one>", "PLANTED <two>"]`)
	for range 1000 {
		around, other := random.around(random.IntN(5)), random.around(random.IntN(5))
		rotated := describe(t, edit(around("PLANTED <one>"), around("PLANTED <two>")), secrets)
		reshaped := describe(t, edit(around("PLANTED <one>"), other("PLANTED <two>")), secrets)
		all := text(rotated.Diff(true)) + text(reshaped.Diff(false)) + text(reshaped.Diff(true))
		// The three others are PLANTED in base64, at each alignment.
		for _, trace := range []string{"PLANTED", "UExBTlRF", "TEFOVEVE", "BMQU5URU"} {
			if strings.Contains(all, trace) {
				t.Fatalf("%s gives%s", around("PLANTED <one>"), all)
			}
		}
		if got := text(rotated.Diff(false)); !strings.Contains(got, "(sensitive") {
			t.Fatalf("%s gives%s", around("PLANTED <one>"), got)
		}
	}
}

func TestEveryElementOfTwoListsIsAccountedFor(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	list := func() (elements []string) {
		for range 2 + random.IntN(300) {
			elements = append(elements, strconv.Itoa(random.IntN(40)))
		}
		return elements
	}
	for range 100 {
		old, planned := list(), list()
		lines := describe(t, edit("["+strings.Join(old, ",")+"]", "["+strings.Join(planned, ",")+"]")).Diff(true)
		var rebuilt []string
		had := 0
		for _, line := range lines[1 : len(lines)-1] {
			if line.Sign != "-" {
				rebuilt = append(rebuilt, line.Spans[0].Text)
			}
			if line.Sign != "+" {
				had++
			}
		}
		if strings.Join(rebuilt, ",") != strings.Join(planned, ",") || had != len(old) {
			t.Fatalf("%v to %v gives%s", old, planned, text(lines))
		}
	}
}

func FuzzDiff(f *testing.F) {
	f.Add(`{"a":[{"name":"x"},"[1]"],"tags":{}}`, `{"a":[null,"x\ny"]}`, `{"a":[true]}`, `{"a":[false,true]}`, `[["a",0]]`)
	f.Fuzz(func(t *testing.T, before, after, unknown, sensitive, paths string) {
		data := plantest.Constructed{Entries: []plantest.Entry{
			{Actions: replaced, Before: before, After: after, Unknown: unknown, AfterSensitive: sensitive, ReplacePaths: paths},
			{Address: "thing.that", Before: before, After: after, Unknown: unknown, BeforeSensitive: sensitive},
		}}.JSON()
		if _, _, err := plan.Decode(data); err != nil {
			t.Skip()
		}
		for _, c := range describeAll(t, data) {
			for _, line := range append(c.Diff(false), c.Diff(true)...) {
				if shown := line.String(); shown != report.Printable(shown) {
					t.Fatalf("%q is not printable", shown)
				}
			}
		}
	})
}
