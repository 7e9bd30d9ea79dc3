package tool

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/goir-dev/goir/ir"
)

const (
	leastFirstHeapSize = 256 << 20
	usualFirstHeapSize = 4 << 20

	// largeInput is the size from which huge pages and a mapping save more than they cost to set up.
	largeInput = 256 << 10
)

// firstHeapSize returns how far the heap may grow before it is first collected. Nearly all that a translation allocates
// stays live to the end, so collecting earlier costs time and frees little. It asks for the memory at hand only if it must.
func firstHeapSize(inputSize int64, memory func() uint64) int {
	// Text takes some eight times its size, and the binary formats two or three times that.
	const heapPerByte, shareOfMemory = 24, 4
	wanted := uint64(min(inputSize, ir.MaxSourceSize)) * heapPerByte
	if wanted <= leastFirstHeapSize {
		return leastFirstHeapSize
	}
	return int(max(leastFirstHeapSize, min(wanted, memory()/shareOfMemory, math.MaxInt/shareOfMemory)))
}

// tuneHeap prepares the process for one short run on an input of the given size.
func tuneHeap(inputSize int64) {
	size := firstHeapSize(inputSize, memoryAtHand)
	usual := debug.SetGCPercent(-1)
	if inputSize >= largeInput {
		useHugePages(size)
	}
	debug.SetGCPercent(100 * (size / usualFirstHeapSize))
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
