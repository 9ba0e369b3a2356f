package plan_test

import (
	"fmt"
	"strings"
	"testing"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
)

// denseText returns lines that gzip packs to about a hundredth.
func denseText(seed, size int) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintf(&text, "%d %d %s\n", seed, i, strings.Repeat("x", 500))
	}
	return text.String()
}

func allowanceOf(t *testing.T, values ...string) plan.Allowance {
	t.Helper()
	p, _, err := plan.Decode(plantest.Constructed{Entries: []plantest.Entry{{After: `{"v": ["` + strings.Join(values, `","`) + `"]}`}}}.JSON())
	if err != nil {
		t.Fatal(err)
	}
	return p.Allowance()
}

func TestOneValueUnpacksOnlySoFar(t *testing.T) {
	for name, test := range map[string]struct {
		text string
		want bool
	}{
		"dense":     {denseText(0, 1<<20), true},
		"too large": {denseText(0, 5<<20), false},
		"too dense": {strings.Repeat("x", 1<<20), false},
	} {
		packed := plantest.Gzipped(t, test.text)
		if text, ok := allowanceOf(t, packed).Decode(packed); ok != test.want || ok && text != test.text {
			t.Errorf("%s: unpacked is %t, with %d bytes", name, ok, len(text))
		}
	}
}

func TestAllValuesOfAPlanUnpackOnlySoFarAndTheSmallOnesFirst(t *testing.T) {
	values := []string{plantest.Gzipped(t, denseText(0, 10_000))}
	for i := range 20 {
		values = append(values, plantest.Gzipped(t, denseText(i, 1<<20+i<<14)))
	}
	allowance, total := allowanceOf(t, values...), 0
	for _, packed := range values {
		if text, ok := allowance.Decode(packed); ok {
			total += len(text)
		}
	}
	if _, ok := allowance.Decode(values[0]); !ok || total > 16<<20 || total < 14<<20 {
		t.Errorf("%d bytes are unpacked, and for the smallest value that is %t", total, ok)
	}
}
