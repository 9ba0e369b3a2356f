// Package parallel owns spreading work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for each index below n.
func Each(n int, work func(i int)) { AtMost(n, n, work) }

// AtMost is [Each] for work that takes so much memory that only so many may run at once.
func AtMost(workers, n int, work func(i int)) {
	spread(workers, n, func(_ *struct{}, i int) { work(i) })
}

// With is [Each] for work that needs memory of its own, of which each worker gets one.
func With[Own any](n int, work func(own *Own, i int)) { spread(n, n, work) }

func spread[Own any](workers, n int, work func(own *Own, i int)) {
	var next atomic.Int64
	run := func() {
		own := new(Own)
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(own, i)
		}
	}
	var others sync.WaitGroup
	for range min(workers, n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(run)
	}
	run()
	others.Wait()
}
