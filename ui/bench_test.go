package ui

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis"
	"planreview/analysis/report"
	"planreview/analysis/review"
)

// largePlan is the plan that PLANREVIEW_BENCH_PLAN names or, without it, a real
// plan's changes copied into modules until there are 10,000.
func largePlan(b *testing.B) analysis.Input {
	if path := os.Getenv("PLANREVIEW_BENCH_PLAN"); path != "" {
		return analysis.Input{Name: path, Data: readFile(b, path)}
	}
	var plan struct {
		Changes []jsontext.Value `json:"resource_changes"`
	}
	must(b, json.Unmarshal(planned(b, "deep-cascade").Data, &plan))
	var copies []string
	for len(copies) < 10_000 {
		module := fmt.Sprintf("module.copy%d.", len(copies)/len(plan.Changes))
		for _, change := range plan.Changes {
			var fields map[string]jsontext.Value
			must(b, json.Unmarshal(change, &fields))
			fields["address"] = append([]byte(`"`+module), fields["address"][1:]...)
			delete(fields, "module_address")
			copied, err := json.Marshal(fields)
			must(b, err)
			copies = append(copies, string(copied))
		}
	}
	data := `{"format_version":"1.2","planned_values":{},"resource_changes":[` + strings.Join(copies, ",") + "]}"
	return analysis.Input{Name: "large.json", Data: []byte(data)}
}

func firstScreen(b *testing.B, r *report.Report) *driver {
	d := openAs(b, review.Options{Author: "ana"}, r).resize(200, 60)
	d.View()
	return d
}

// BenchmarkFirstScreen runs from the plan's bytes, or from its report, to a frame.
func BenchmarkFirstScreen(b *testing.B) {
	plan := largePlan(b)
	b.Run("from-json", func(b *testing.B) {
		for b.Loop() {
			firstScreen(b, analyze(b, plan))
		}
	})
	r := analyze(b, plan)
	b.Run("from-report", func(b *testing.B) {
		for b.Loop() {
			firstScreen(b, r)
		}
	})
}

// BenchmarkKeyPress runs from a key to the next frame.
func BenchmarkKeyPress(b *testing.B) {
	r := analyze(b, largePlan(b))
	for _, run := range []struct{ name, before, keys string }{
		{"move", "", "j j j j j j j j k k k k k k k k"},
		{"move-all-open", "=", "j j j G k k k g"},
		{"next-unreviewed", "", "] ] [ ["},
		{"open-row", "", "space"},
		{"open-all", "", "= -"},
		{"regroup", "", "m"},
		{"findings", "", "!"},
		{"approve-one", "= j j", "a y z"},
	} {
		b.Run(run.name, func(b *testing.B) {
			d, keys := firstScreen(b, r).keys(run.before), strings.Fields(run.keys)
			for i := 0; b.Loop(); i++ {
				d.keys(keys[i%len(keys)]).View()
			}
		})
	}
}

// BenchmarkFirstPress times the keys that list many rows, on their first press.
func BenchmarkFirstPress(b *testing.B) {
	r := analyze(b, largePlan(b))
	for _, run := range []struct{ name, before, key string }{
		{"open-all", "", "="}, {"regroup", "", "m"}, {"filter-menu", "", "f"}, {"filter", "f", "5"},
	} {
		b.Run(run.name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				d := firstScreen(b, r)
				d.send(doChores(d.list.Chores())()).keys(run.before)
				runtime.GC() // The garbage of loading is gone before a person can press a key.
				b.StartTimer()
				d.keys(run.key).View()
			}
		})
	}
}

// BenchmarkSearchKeystroke runs from a key in the search field to the next frame.
func BenchmarkSearchKeystroke(b *testing.B) {
	d := firstScreen(b, analyze(b, largePlan(b))).keys("/")
	keys := strings.Fields("s u b n e t _ z" + strings.Repeat(" backspace", 8))
	for i := 0; b.Loop(); i++ {
		d.keys(keys[i%len(keys)]).View()
	}
}
