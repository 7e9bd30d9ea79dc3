package tool

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// An output is where a translation goes. A stream, such as a pipe or a device, is written directly. A regular file is
// written as a draft beside it, which takes its place on commit.
type output struct {
	name string    // as the user knows it
	w    io.Writer // nil until the draft is made
	file *os.File  // what w writes to, if it is ours to close

	target    string      // the file to replace, or "" for a stream
	existing  fs.FileInfo // the file that is there now, or nil
	drafts    *draftSet
	keepEqual bool // whether a file that would not change is left alone
	ending    bool // whether the commit follows the next write at once

	compression compression
	compressor  io.WriteCloser // w, once that compresses
}

func (c *command) openOutput() (*output, error) {
	path := c.output
	if path == "-" {
		return &output{name: "<stdout>", w: c.stdout}, nil
	}
	out := &output{name: path, drafts: c.drafts, keepEqual: c.writeIfChanged, compression: compressionNamed(path)}
	if err := out.open(); err != nil {
		out.discard()
		return nil, fileFailure("open output", path, err)
	}
	return out, nil
}

func (o *output) open() error {
	target, isDescriptor := followLinks(o.name)
	// This changes nothing in a regular file, but shows that we may.
	file, err := openFile(o.name, os.O_WRONLY|os.O_APPEND, 0)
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
func (o *output) start() (err error) {
	if o.w == nil {
		if o.file, err = o.drafts.create(o.target); err != nil {
			return fileFailure("open output", o.name, err)
		}
		if o.w = o.file; o.existing != nil {
			// Some file systems have no permissions to keep.
			_ = o.file.Chmod(o.existing.Mode().Perm())
		}
	}
	if o.compression != uncompressed && o.compressor == nil {
		o.compressor, err = o.compression.newWriter(o.w)
		o.w = o.compressor
	}
	return err
}

// Write implements io.Writer.
func (o *output) Write(data []byte) (int, error) {
	if o.target != "" && !o.ending {
		o.drafts.guard()
	}
	if err := o.start(); err != nil {
		return 0, err
	}
	n, err := o.w.Write(data)
	return n, o.writeFailure(err)
}

// writeFailure words err, which may be nil. There is nothing to say if the reader of a pipe has seen enough.
func (o *output) writeFailure(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, errBrokenPipe), errors.Is(err, io.ErrClosedPipe):
		return errReported
	}
	return fileFailure("write output", o.name, err)
}

// commit finishes the output.
func (o *output) commit() error {
	if err := o.start(); err != nil {
		return err
	}
	if o.compressor != nil {
		if err := o.compressor.Close(); err != nil {
			return o.writeFailure(err)
		}
	}
	if o.file == nil {
		return nil
	}
	switch err := o.file.Close(); {
	case err != nil:
		return o.writeFailure(err)
	case o.target == "":
	case o.keepEqual && o.existing != nil && equalFiles(o.file.Name(), o.target):
		o.drafts.remove(o.file.Name())
	default:
		if err := o.drafts.rename(o.file.Name(), o.target); err != nil {
			return o.writeFailure(err)
		}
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
		o.drafts.remove(o.file.Name())
	}
}

// equalFiles reports whether two files can be read and hold the same bytes.
func equalFiles(first, second string) bool {
	var files [2]*os.File
	for i, name := range []string{first, second} {
		file, err := os.Open(name)
		if err != nil {
			return false
		}
		defer func() { _ = file.Close() }()
		files[i] = file
	}
	const chunk = 32 << 10
	a, b := make([]byte, chunk), make([]byte, chunk)
	for {
		m, errA := io.ReadFull(files[0], a)
		n, errB := io.ReadFull(files[1], b)
		if !bytes.Equal(a[:m], b[:n]) {
			return false
		}
		if m < chunk {
			return isEnd(errA) && isEnd(errB)
		}
	}
}

func isEnd(err error) bool { return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) }
