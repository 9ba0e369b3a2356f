package main

import (
	"runtime"
	"runtime/debug"

	"planreview/analysis"
)

const (
	largeInput = 16 << 20
	// largeInputHeadroom is the garbage allowed, in percent of the live heap.
	largeInputHeadroom = 25
)

// fitCollectorTo keeps a large plan from being paid for twice. Its bytes stay
// live to the end, so Go's default would let as much garbage pile up beside
// them. They hold no pointers, so collecting more often costs little.
func (p process) fitCollectorTo(inputs []analysis.Input) {
	size := 0
	for _, in := range inputs {
		size += len(in.Data)
	}
	if size >= largeInput && p.getenv("GOGC") == "" {
		debug.SetGCPercent(largeInputHeadroom)
		// The pieces that a pipe was read in make room for the analysis.
		runtime.GC()
	}
}
