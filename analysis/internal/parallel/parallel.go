// Package parallel owns spreading work over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for each index below n.
func Each(n int, work func(i int)) {
	With(n, func(_ *struct{}, i int) { work(i) })
}

// With is [Each] for work that needs memory of its own, of which each worker gets one.
func With[Own any](n int, work func(own *Own, i int)) {
	var next atomic.Int64
	run := func() {
		own := new(Own)
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			work(own, i)
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(run)
	}
	run()
	others.Wait()
}
