package tool

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstHeapSize is how far the heap grows before it is first collected. Nearly all that a translation allocates
	// stays live to the end, so collecting earlier costs time and frees little.
	firstHeapSize      = 256 << 20
	usualFirstHeapSize = 4 << 20

	// largeInput is the size from which huge pages save more than they cost to set up.
	largeInput = 256 << 10
)

// tuneHeap prepares the process for one short run on an input of the given size.
func tuneHeap(inputSize int64) {
	usual := debug.SetGCPercent(-1)
	if inputSize >= largeInput {
		useHugePages(firstHeapSize)
	}
	debug.SetGCPercent(100 * firstHeapSize / usualFirstHeapSize)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// heapBallast returns memory that is never touched. While it is alive, many small translations in a row are collected seldom,
// and yet use the same pages again.
func heapBallast() []byte { return make([]byte, 16<<20) }

// inputSize returns the size of an input, or zero if that is not known before it is read.
func inputSize(path string) int64 {
	stat := os.Stdin.Stat
	if path != "-" {
		stat = func() (os.FileInfo, error) { return os.Stat(path) }
	}
	if info, err := stat(); err == nil {
		return info.Size()
	}
	return 0
}
