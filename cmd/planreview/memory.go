package main

import (
	"runtime"
	"runtime/debug"

	"planreview/analysis"
)

const (
	largeInput = 16 << 20
	// headroom is the garbage allowed, in percent of the live heap.
	headroom = 60
)

// options returns the options for analysing inputs. For a large plan they keep
// its bytes from being paid for twice: Go lets garbage pile up in proportion to
// the heap at the last collection, and each stage frees what the one before held.
func (a *app) options(inputs []analysis.Input, progress func(stage string)) analysis.Options {
	options := analysis.Options{SkipRules: a.skipRules, Progress: progress}
	size := 0
	for _, in := range inputs {
		size += len(in.Data)
	}
	if size >= largeInput && a.getenv("GOGC") == "" {
		debug.SetGCPercent(headroom)
		options.Progress = func(stage string) {
			progress(stage)
			collectUntil(size + size*headroom/100)
		}
	}
	return options
}

// collectUntil collects now, and not again before the heap has grown to goal.
// Memory that reading has needed once costs nothing to use again.
func collectUntil(goal int) {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	if percent := 100*goal/int(stats.HeapAlloc) - 100; percent > headroom {
		debug.SetGCPercent(percent)
		runtime.AddCleanup(new(runtime.MemStats), func(percent int) { debug.SetGCPercent(percent) }, headroom)
	}
}
