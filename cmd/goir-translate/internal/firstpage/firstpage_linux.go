package firstpage

import (
	"syscall"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// large is a size that the runtime cuts from the end of the heap, and leaves untouched.
	large = 40 << 10
)

func init() {
	if percent, _ := syscall.Getenv("GOGC"); percent == "" {
		skipToHugePage()
	}
}

// skipped is kept so that it is not allocated on the stack.
var skipped [2][]byte

// skipToHugePage uses up the heap to just past the start of a huge page, since the one that it is in already has small pages.
// If the runtime places the memory otherwise, the hint is wasted and nothing else.
func skipToHugePage() {
	skipped[0] = make([]byte, large)
	end := uintptr(unsafe.Pointer(&skipped[0][0])) + large
	gap := -end % hugePage
	skipped[1] = make([]byte, gap+large) // The runtime maps the heap as it grows, which would undo an earlier hint.
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, end+gap, hugePage, syscall.MADV_HUGEPAGE)
}
