package tool

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// fileFailure words err as LLVM's tools do: cannot open input file 'x': No such file or directory.
func fileFailure(action, path string, err error) error {
	return fmt.Errorf("cannot %s file '%s': %s", action, path, reasonOf(err))
}

// reasonOf returns the innermost cause of err, with a capital letter.
func reasonOf(err error) string {
	for inner := err; inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	reason := err.Error()
	first := min(1, len(reason))
	return strings.ToUpper(reason[:first]) + reason[first:]
}

// readInput returns the content of an input, decompressed.
func (c *command) readInput(path string) (*ir.Source, error) {
	var data []byte
	var release func([]byte)
	var err error
	if path == "-" {
		path = "<stdin>"
		data, err = readAll(c.stdin)
	} else {
		data, release, err = c.readFile(path)
	}
	if err != nil {
		return nil, fileFailure("open input", path, err)
	}
	if release != nil && compressionOf(data) != uncompressed {
		defer release(data)
		release = nil
	}
	if data, err = decompress(data, &c.options.Limits); err != nil {
		return nil, ir.Errorf(ir.NewContext().FileLoc(path, 0, 0).Loc(), "%v", err)
	}
	source := ir.NewSource(path, data)
	source.OnRelease = release
	return source, nil
}

// readFile returns the content of a file. If that is mapped, it also returns what gives up the memory of a part of it. A
// mapping is never undone, so only the one input of a process gets one.
func (c *command) readFile(path string) (data []byte, release func([]byte), err error) {
	file, err := openFile(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = file.Close() }()
	if c.ownsHeap {
		if data, release = mapLargeFile(file); data != nil {
			return data, release, nil
		}
	}
	data, err = readAll(file)
	return data, nil, err
}

// readAll is io.ReadAll, without the copies where r is a file of known size.
func readAll(r io.Reader) ([]byte, error) {
	if file, ok := r.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() <= ir.MaxSourceSize {
			buffer := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
			_, err := buffer.ReadFrom(file)
			return buffer.Bytes(), err
		}
	}
	return io.ReadAll(r)
}
