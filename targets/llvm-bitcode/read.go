package bitcode

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/internal/llvmupgrade"
	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// ReadOptions adjusts how a module is read.
type ReadOptions struct {
	// Threads limits the goroutines that decode; 0 means one for each processor. The result does not depend on it.
	Threads int
	// Limits bound what the file may ask for.
	Limits ir.Limits
	// OnDiagnostic receives warnings, such as that outdated debug information was dropped. It may be nil.
	OnDiagnostic func(*ir.Diagnostic)
	// DeferBodies, if not nil, is shown the module without its bodies. If it agrees, they may be left to
	// [lir.Module.NewBodyReader].
	DeferBodies func(*lir.Module) bool
}

// wrapperMagic starts the header that Apple's tools put before bitcode: five words, of which the third and the fourth
// are the offset and the size of the bitcode.
const (
	wrapperMagic = 0x0B17C0DE
	wrapperSize  = 20
)

func startsWith(data []byte, word uint32) bool {
	return len(data) >= 4 && binary.LittleEndian.Uint32(data) == word
}

// Detect reports whether data starts as bitcode does, plain or wrapped.
func Detect(data []byte) bool { return startsWith(data, magic) || startsWith(data, wrapperMagic) }

// Read returns the module in a bitcode file, upgraded to LLVM 22 and verified, in a new context. An error is an
// [*ir.Diagnostic] that gives the bit offset, or the function and the instruction, and the file's producer.
//
// Like LLVM's reader, it passes over the summary for link-time optimization and the symbol table for linkers.
func Read(src *ir.Source, opts ReadOptions) (*lir.Module, error) {
	r := &reader{src: src, limits: opts.Limits, ctx: lir.NewContext(), bodies: map[*lir.Function]*body{}}
	r.module = lir.NewModule(r.ctx, src.Name())
	const leastAllowance = 1 << 22
	r.allowance.Store(leastAllowance + 8*int64(len(src.Data())))
	m := &moduleReader{decoder: decoder{reader: r}}
	if err := attempt(m.file); err != nil {
		return nil, err
	}
	upgrade := llvmupgrade.Options{Threads: opts.Threads, Bitcode: true, TypeName: typeString}
	if opts.DeferBodies != nil && opts.DeferBodies(r.module) && r.deferBodies(m.defined) {
		warned := false
		upgrade.Warn = func(string) { warned = true }
		if llvmupgrade.Module(r.module, upgrade) == nil && !warned {
			return r.module, nil
		}
		opts.DeferBodies = nil // The bodies may have a say in the diagnostic.
		return Read(src, opts)
	}
	if err := r.readBodies(m.defined, opts.Threads); err != nil {
		return nil, err
	}
	r.module.Finish()
	if opts.OnDiagnostic != nil {
		upgrade.Warn = func(message string) { opts.OnDiagnostic(ir.Warningf(r.fileLoc(), "%s", message)) }
	}
	if err := llvmupgrade.Module(r.module, upgrade); err != nil {
		return nil, r.errorf("%s", describeFault(err))
	}
	return r.module, nil
}

func typeString(t *lir.Type) string { return lltext.TypeString(t) }

// describeFault puts the place of a verifier's fault before its message.
func describeFault(err error) string {
	var fault *llvmverify.Error
	if !errors.As(err, &fault) || fault.Global.AsFunction() == nil {
		return err.Error()
	}
	for i, b := range fault.Global.AsFunction().Blocks {
		for j, in := 0, b.First(); in != nil; j, in = j+1, in.Next() {
			if in == fault.Instruction {
				return fmt.Sprintf("in function %q, block %d, instruction %d ('%s'): %s",
					fault.Global.Name(), i, j, in.Op(), fault.Message)
			}
		}
	}
	return err.Error()
}

// unwrap returns the stream within the file.
func (m *moduleReader) unwrap() []byte {
	data := m.src.Data()
	if startsWith(data, wrapperMagic) {
		if len(data) < wrapperSize {
			m.failf("%v", bitstream.ErrTruncated)
		}
		offset, size := uint64(binary.LittleEndian.Uint32(data[8:])), uint64(binary.LittleEndian.Uint32(data[12:]))
		if offset+size > uint64(len(data)) {
			m.failf("%v", bitstream.ErrTruncated)
		}
		data, m.base = data[offset:offset+size], 8*offset
	}
	if !startsWith(data, magic) {
		m.failf("the file is not LLVM bitcode")
	}
	return data
}

// file reads all but the function bodies.
func (m *moduleReader) file() {
	m.in = bitstream.NewReader(m.unwrap())
	m.in.Fixed(32)
	var module *bitstream.Reader
	// Archives pad their members with up to eight bytes.
	for m.in.Remaining() > 64 {
		if m.next() != bitstream.SubBlock {
			continue
		}
		switch m.in.Code {
		case blockIdentification:
			m.identification()
		case blockStringTable:
			for m.enter(); m.nextRecord(); {
				if m.in.Code == codeStringTable {
					m.stringTable, m.hasStringTable = string(m.in.Blob), true
				}
			}
		case blockModule:
			if module != nil {
				m.failf("the file holds several modules, which 'llvm-modextract' can split")
			}
			fork := m.in.Fork()
			module = &fork
			m.in.Skip()
		default:
			m.in.Skip()
		}
	}
	if module == nil {
		m.failf("%v: it holds no module", bitstream.ErrTruncated)
	}
	m.in.Resume(module)
	m.moduleBlock()
}

func (m *moduleReader) identification() {
	for m.enter(); m.nextRecord(); {
		if m.in.Code == codeProducer {
			m.producer = textOf(m.rest)
		} else if m.in.Code == codeEpoch && m.pop() != 0 {
			m.failf("the bitcode is of epoch %d, and only epoch 0 is known", m.in.Operands[0])
		}
	}
}
