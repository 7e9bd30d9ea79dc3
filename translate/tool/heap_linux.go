package tool

import (
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// useHugePages asks that the next size bytes of the heap be huge pages: faults on small ones take a fifth of a large
// translation's time. It marks an allocation and frees it untouched, so only what is later used becomes resident.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()
}

// memoryAtHand returns the least of the machine's memory and of the limits on the process and its container, or zero.
func memoryAtHand() uint64 {
	var machine syscall.Sysinfo_t
	if syscall.Sysinfo(&machine) != nil {
		return 0
	}
	memory := uint64(machine.Totalram) * uint64(machine.Unit) //nolint:unconvert // It is narrower on 32-bit systems.
	for _, resource := range []int{syscall.RLIMIT_AS, syscall.RLIMIT_DATA} {
		var limit syscall.Rlimit
		if syscall.Getrlimit(resource, &limit) == nil {
			memory = min(memory, limit.Cur)
		}
	}
	for _, path := range []string{"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"} {
		text, _ := os.ReadFile(path) // Neither need exist, or hold a number.
		if limit, err := strconv.ParseUint(strings.TrimSpace(string(text)), 10, 64); err == nil {
			memory = min(memory, limit)
		}
	}
	return memory
}
