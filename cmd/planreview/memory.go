package main

import (
	"runtime"
	"runtime/debug"

	"planreview/analysis"
)

const (
	largeInput = 32 << 20
	// These say how much garbage may pile up, in percent of what is in use.
	ampleHeadroom, tightHeadroom = 200, 35
)

// options returns the options for analysing inputs, and sets the collector's pace by their size.
func (a *app) options(inputs []analysis.Input, progress func(stage string)) analysis.Options {
	options := analysis.Options{SkipRules: a.skipRules, Progress: progress}
	size := 0
	for _, in := range inputs {
		size += len(in.Data)
	}
	// A bundle leaves every diff of the plan to the collector.
	if size < largeInput || a.writesBundle {
		a.setHeadroom(ampleHeadroom)
		return options
	}
	a.setHeadroom(tightHeadroom)
	// Reading ends with the plan's bytes unused. They would still count as in use, and be paid for twice.
	options.Progress = func(stage string) {
		progress(stage)
		runtime.GC()
	}
	return options
}

func (a *app) setHeadroom(percent int) {
	if a.getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}
