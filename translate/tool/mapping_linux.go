package tool

import (
	"math"
	"os"
	"syscall"
)

// mapLargeFile maps a regular file that is large enough to gain by it, or returns nil. The function drops the pages that
// lie wholly within a part of the data; reading them again brings them back from the file.
func mapLargeFile(file *os.File) (data []byte, release func([]byte)) {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() || info.Size() < largeInput || info.Size() > math.MaxInt {
		return nil, nil
	}
	if data, err = syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE); err != nil {
		return nil, nil
	}
	return data, func(part []byte) {
		start, page := cap(data)-cap(part), os.Getpagesize()
		if from, to := (start+page-1)/page*page, (start+len(part))/page*page; from < to {
			_ = syscall.Madvise(data[from:to], syscall.MADV_DONTNEED) // only a hint
		}
	}
}
