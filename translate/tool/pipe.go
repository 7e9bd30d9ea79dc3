//go:build !windows

package tool

import "syscall"

const errBrokenPipe = syscall.EPIPE
