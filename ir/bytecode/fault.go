package bytecode

import "github.com/goir-dev/goir/internal/parallel"

// A fault is what is wrong with a file. It travels as a panic from where it is found to [catch].
type fault struct {
	offset  int
	message string
	advice  string
}

// catch runs read and returns the fault that ended it, if any.
func catch(read func()) (f *fault) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *fault:
			f = cause
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}

// sideBySide runs n jobs with one worker for each goroutine, and passes on the fault of the first job that has one.
func sideBySide[W any](n, threads int, newWorker func() *W, do func(worker *W, job int)) {
	type lane struct {
		worker    *W
		fault     *fault
		failedJob int
	}
	lanes := make([]lane, parallel.Workers(n, threads))
	parallel.For(n, threads, func(i, job int) {
		l := &lanes[i]
		if l.fault != nil { // A goroutine takes its jobs in ascending order.
			return
		}
		if l.worker == nil {
			l.worker = newWorker()
		}
		if fault := catch(func() { do(l.worker, job) }); fault != nil {
			l.fault, l.failedJob = fault, job
		}
	})
	first := lane{failedJob: n}
	for _, l := range lanes {
		if l.fault != nil && l.failedJob < first.failedJob {
			first = l
		}
	}
	if first.fault != nil {
		panic(first.fault)
	}
}
