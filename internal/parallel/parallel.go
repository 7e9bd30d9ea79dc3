// Package parallel spreads independent, numbered pieces of work over goroutines.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines For uses for n pieces under a limit, where 0 means one for each processor.
func Workers(n, limit int) int {
	if limit <= 0 {
		limit = runtime.GOMAXPROCS(0)
	}
	return max(1, min(n, limit))
}

// For calls do once for each i in [0, n), on Workers(n, limit) goroutines. The worker number lets do keep scratch state.
// A panic in do is raised again in the caller.
func For(n, limit int, do func(worker, i int)) {
	workers := Workers(n, limit)
	if workers == 1 {
		for i := range n {
			do(0, i)
		}
		return
	}
	var (
		next    atomic.Int64
		group   sync.WaitGroup
		failure atomic.Pointer[any]
	)
	batch := 1 + n/(64*workers)
	work := func(worker int) {
		defer func() {
			if cause := recover(); cause != nil {
				failure.CompareAndSwap(nil, &cause)
			}
		}()
		for {
			end := int(next.Add(int64(batch)))
			if end-batch >= n {
				return
			}
			for i := end - batch; i < min(end, n); i++ {
				do(worker, i)
			}
		}
	}
	for worker := 1; worker < workers; worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
}
