package tool

import (
	"runtime"
	"syscall"
)

// useHugePages asks that the next size bytes of the heap be huge pages: faults on small ones take a fifth of a large
// translation's time. It marks an allocation and frees it untouched, so only what is later used becomes resident.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()
}
