// Package bitcode reads the bitcode of LLVM 3.2 to 22, and writes bitcode that LLVM 22 reads.
//
// The bytes written are not those of llvm-as, but they hold the same module. The order of use lists is not kept, and
// there is no symbol table for linkers, which build one when it is missing.
package bitcode

import (
	"bytes"
	"cmp"
	"io"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// WriteOptions adjust how a module is written. The bytes do not depend on them.
type WriteOptions struct {
	// Threads limits the goroutines that encode; 0 means one for each processor.
	Threads int
}

// Write writes the bitcode of m, after calling m.Finish. If m is incomplete, it returns an error and writes nothing.
func Write(w io.Writer, m *lir.Module, opts WriteOptions) error {
	m.Finish()
	n, err := number(m)
	if err != nil {
		return err
	}
	kinds := newBlocks(len(n.types), n.numValues())
	file := &moduleWriter{encoder: encoder{numbering: n, blocks: kinds}}
	if err := file.write(opts.Threads); err != nil {
		return err
	}
	_, err = w.Write(file.out.Bytes())
	return err
}

// encoder is what one goroutine needs to write records.
type encoder struct {
	*numbering
	blocks      blocks
	out         bitstream.Writer
	record      []uint64
	attachments []lir.Attachment
	key         []byte
	err         error // the first
}

func (e *encoder) fail(err error) { e.err = cmp.Or(e.err, err) }

// add appends operands to the record that is being built.
func (e *encoder) add(operands ...uint64) { e.record = append(e.record, operands...) }

// emit writes the record that was built.
func (e *encoder) emit(code uint64) {
	e.out.Record(code, e.record...)
	e.record = e.record[:0]
}

// moduleWriter writes all but the function bodies.
type moduleWriter struct {
	encoder
	stringTable  []byte
	comdatNames  map[string]uint64 // where they are in stringTable
	blockNumbers map[*lir.Block]uint64
}

// parallelLocals is the size of a module, in instructions, from which more goroutines pay.
const parallelLocals = 4096

func (w *moduleWriter) write(threads int) error {
	functions, total := w.module.Functions, 0
	for _, f := range functions {
		total += f.NumLocals()
	}
	if total < parallelLocals {
		threads = 1
	}
	// The first piece of work is all that precedes the bodies.
	bodies, errs := make([][]byte, len(functions)), make([]error, len(functions))
	writers := make([]*functionWriter, parallel.Workers(1+len(functions), threads))
	for i := range writers {
		writers[i] = &functionWriter{encoder: encoder{numbering: w.numbering, blocks: w.blocks}}
	}
	parallel.For(1+len(functions), threads, func(worker, i int) {
		if i == 0 {
			w.head()
		} else if f := functions[i-1]; len(f.Blocks) > 0 {
			bodies[i-1], errs[i-1] = bytes.Clone(writers[worker].body(f)), writers[worker].err
		}
	})
	if err := cmp.Or(w.err, cmp.Or(errs...)); err != nil {
		return err
	}
	const framing = 64 // more than the bytes around a block
	size := len(w.stringTable) + framing
	for _, body := range bodies {
		size += len(body) + framing
	}
	w.out.Grow(size)
	for _, body := range bodies {
		if body != nil {
			w.out.Splice(w.blocks.function, body)
		}
	}
	w.out.End()
	w.out.Begin(bitstream.NewBlock(blockStringTable))
	w.out.Blob(codeStringTable, w.stringTable)
	w.out.End()
	return nil
}

// head writes the file up to the first function body, and leaves the module's block open.
func (w *moduleWriter) head() {
	w.out.Fixed(magic, 32)
	w.out.Begin(bitstream.NewBlock(blockIdentification))
	w.out.Text(codeProducer, "goir")
	w.out.Record(codeEpoch, 0)
	w.out.End()

	w.out.Begin(bitstream.NewBlock(blockModule))
	w.out.Record(moduleFormat, moduleVersion)
	w.out.BlockInfo(w.blocks.types, w.blocks.constants, w.blocks.metadata, w.blocks.function, w.blocks.names)
	w.typeTable()
	w.attrTables()
	w.globals()
	w.constantTable()
	w.metadataKinds()
	w.metadataTable()
	w.nameTable(blockBundleTags, codeBundleTag, w.bundleTags.items)
	if len(w.syncScopes.items) > numFixedScopes {
		w.nameTable(blockSyncScopes, codeSyncScope, w.syncScopes.items)
	}
}

func (w *moduleWriter) nameTable(block, code uint64, names []string) {
	if len(names) == 0 {
		return
	}
	w.out.Begin(bitstream.NewBlock(block))
	for _, name := range names {
		w.out.Text(code, name)
	}
	w.out.End()
}
