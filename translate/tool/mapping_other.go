//go:build !linux

package tool

import "os"

func mapLargeFile(*os.File) (data []byte, release func([]byte)) { return nil, nil }
