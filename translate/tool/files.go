package tool

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// fileFailure words err as LLVM's tools do: cannot open input file 'x': No such file or directory.
func fileFailure(action, path string, err error) error {
	for inner := err; inner != nil; inner = errors.Unwrap(err) {
		err = inner
	}
	reason := err.Error()
	first := min(1, len(reason))
	return fmt.Errorf("cannot %s file '%s': %s", action, path, strings.ToUpper(reason[:first])+reason[first:])
}

func readInput(path string, stdin io.Reader) (*ir.Source, error) {
	var data []byte
	var err error
	if path == "-" {
		path = "<stdin>"
		data, err = readAll(stdin)
	} else {
		data, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, fileFailure("open input", path, err)
	}
	return ir.NewSource(path, data), nil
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

// An output is where a translation goes. A stream, such as a pipe or a device, is written directly. A regular file is
// written as a draft beside it, which takes its place on commit.
type output struct {
	name string    // as the user knows it
	w    io.Writer // nil until the draft is made
	file *os.File  // w, if it is ours to close

	target   string      // the file to replace, or "" for a stream
	existing fs.FileInfo // the file that is there now, or nil
}

func openOutput(path string, stdout io.Writer) (*output, error) {
	if path == "-" {
		return &output{name: "<stdout>", w: stdout}, nil
	}
	out := &output{name: path}
	if err := out.open(); err != nil {
		out.discard()
		return nil, fileFailure("open output", path, err)
	}
	return out, nil
}

func (o *output) open() error {
	target, isDescriptor := followLinks(o.name)
	// This changes nothing in a regular file, but shows that we may.
	file, err := os.OpenFile(o.name, os.O_WRONLY|os.O_APPEND, 0)
	if errors.Is(err, fs.ErrNotExist) && target != "" {
		o.target = target
		return nil
	}
	if err != nil {
		return err
	}
	info, err := file.Stat()
	if err != nil || isDescriptor || !info.Mode().IsRegular() {
		o.w, o.file = file, file
		return err
	}
	o.target, o.existing = target, info
	return file.Close()
}

// followLinks returns the name that path leads to, which need not exist, and whether the way is through the name of an open
// descriptor, as for /dev/stdout. The file behind a descriptor must not be replaced: its owner would keep the old one.
func followLinks(path string) (target string, isDescriptor bool) {
	const maxLinks = 64 // Opening reports a loop.
	for range maxLinks {
		if strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/") {
			return path, true
		}
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			next = sibling(path, next)
		}
		path = next
	}
	return path, false
}

// sibling returns name in the directory of path. Unlike filepath.Join it keeps "..", whose meaning depends on links.
func sibling(path, name string) string {
	directory, _ := filepath.Split(path)
	return directory + name
}

// start makes the draft. That waits for the first byte, so that a run killed while it works leaves nothing behind.
func (o *output) start() error {
	if o.w != nil {
		return nil
	}
	// Unlike os.CreateTemp, this gives a new file the permissions that the umask asks for.
	name := sibling(o.target, ".goir-"+strconv.FormatUint(rand.Uint64(), 36)+".tmp")
	draft, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return fileFailure("open output", o.name, err)
	}
	o.w, o.file = draft, draft
	if o.existing != nil {
		// Some file systems have no permissions to keep.
		_ = draft.Chmod(o.existing.Mode().Perm())
	}
	return nil
}

// Write implements io.Writer.
func (o *output) Write(data []byte) (int, error) {
	if err := o.start(); err != nil {
		return 0, err
	}
	n, err := o.w.Write(data)
	if err != nil {
		return n, fileFailure("write output", o.name, err)
	}
	return n, nil
}

// commit finishes the output.
func (o *output) commit() error {
	if err := o.start(); err != nil || o.file == nil {
		return err
	}
	err := o.file.Close()
	if err == nil && o.target != "" {
		err = os.Rename(o.file.Name(), o.target)
	}
	if err != nil {
		return fileFailure("write output", o.name, err)
	}
	o.file = nil
	return nil
}

// discard gives up an output that is not committed. Its errors could only hide the failure that led here.
func (o *output) discard() {
	if o.file == nil {
		return
	}
	_ = o.file.Close()
	if o.target != "" {
		_ = os.Remove(o.file.Name())
	}
}
