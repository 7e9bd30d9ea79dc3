package tool

import "syscall"

// errBrokenPipe is ERROR_NO_DATA, the result of writing to a pipe that has no reader.
const errBrokenPipe = syscall.Errno(232)
