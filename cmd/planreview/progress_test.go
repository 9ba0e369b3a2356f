package main

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyOnceTheWorkDrags(t *testing.T) {
	for lasting, want := range map[time.Duration]string{
		199 * time.Millisecond: "",
		201 * time.Millisecond: eraseLine + "Reading…" + eraseLine + "Tracing…" + eraseLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			line := newProgressLine(&terminal)
			line.set("Reading")
			time.Sleep(lasting)
			line.set("Tracing")
			line.stop()
			time.Sleep(time.Second)
			if terminal.String() != want {
				t.Errorf("after %v the terminal got %q, want %q", lasting, terminal.String(), want)
			}
		})
	}
}

func TestProgressIsErasedBeforeTheOutputAndStaysAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		line := newProgressLine(&terminal)
		line.set("Writing")
		out := line.until(&terminal)
		for _, piece := range []string{"first ", "second"} {
			time.Sleep(time.Second)
			fmt.Fprint(out, piece)
		}
		line.stop()
		if want := eraseLine + "Writing…" + eraseLine + "first second"; terminal.String() != want {
			t.Errorf("the terminal got %q, want %q", terminal.String(), want)
		}
	})
}
