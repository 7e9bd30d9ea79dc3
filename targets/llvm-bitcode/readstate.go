package bitcode

import (
	"fmt"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// reader holds the tables of a module. They do not change while function bodies are read, side by side.
type reader struct {
	src      *ir.Source
	limits   ir.Limits
	base     uint64 // the bits that precede the stream in a wrapper
	producer string
	ctx      *lir.Context
	module   *lir.Module
	version  uint64 // 0 has absolute operands, 1 relative ones, 2 a string table too

	types      []typeEntry
	globals    []valueEntry // the values of the module: its globals and constants
	records    []constantRecord
	bundleTags []string
	syncScopes []string
	bodies     map[*lir.Function]*body

	hasTypedPointers bool
	allowance        atomic.Int64 // see spend

	attrs    attrTables
	metadata moduleMetadata
}

// valueEntry is a numbered value. One without a value is a constant that is yet to be made, or that needs instructions.
type valueEntry struct {
	value lir.Value
	typ   typeID
	raw   int32 // one more than the place of the constant's record, or zero
}

// decoder is what one goroutine needs to read records. Its methods report a fault with failf, which does not return.
type decoder struct {
	*reader
	in   bitstream.Reader // in.Code, in.Operands and in.Blob are the current record
	rest []uint64         // the operands that pop has not taken

	// The rest describes the body that is being read. Outside one, fn is nil.
	fn            *lir.Function
	builder       *lir.Builder
	locals        []valueEntry       // they follow reader.globals
	instructions  []*lir.Instruction // one for each record so far, as attachments count them
	localMetadata metadataReader
	lastKind      numberedKind // most attachments are of the same kind as the one before
	bodyState
}

// failure is what failf panics with.
type failure struct{ *ir.Diagnostic }

// failf gives up, with an error at the current record.
func (d *decoder) failf(format string, args ...any) {
	place := fmt.Sprintf("at bit %d", d.base+d.in.Offset())
	if d.fn != nil {
		place += fmt.Sprintf(", in function %q", d.fn.Name())
	}
	panic(failure{d.errorf("%s: %s", place, fmt.Sprintf(format, args...))})
}

// errorf returns an error about the file, which names its producer.
func (r *reader) errorf(format string, args ...any) *ir.Diagnostic {
	message := fmt.Sprintf(format, args...)
	if r.producer != "" {
		message += fmt.Sprintf(" (the producer is %q)", r.producer)
	} else if r.hasTypedPointers {
		message += " (the producer is older than LLVM 3.8)"
	}
	return ir.Errorf(r.fileLoc(), "%s", message)
}

// fileLoc returns the location of the file as a whole, since it has no lines.
func (r *reader) fileLoc() ir.Location { return ir.NewContext().FileLoc(r.src.Name(), 0, 0).Loc() }

// attempt calls read, and returns the error of any failf.
func attempt(read func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case failure:
			err = cause.Diagnostic
		default:
			panic(cause)
		}
	}()
	read()
	return nil
}

// within fails if n is above a limit.
func (d *decoder) within(l ir.Limit, n uint64) {
	if n > uint64(d.limits.Of(l)) {
		d.failf("%v", d.limits.Exceeded(l))
	}
}

// spend accounts for n things whose number the file only states, so that memory stays in proportion to its size.
func (d *decoder) spend(n uint64) {
	if n > 1<<32 || d.allowance.Add(-int64(n)) < 0 {
		d.failf("the file describes far more than its size can hold")
	}
}

// pop takes the next operand of d.rest.
func (d *decoder) pop() uint64 {
	if len(d.rest) == 0 {
		d.failShort()
	}
	v := d.rest[0]
	d.rest = d.rest[1:]
	return v
}

func (d *decoder) failShort() { d.failf("a record with code %d has too few operands", d.in.Code) }

// popOr is pop for an operand that older producers leave out.
func (d *decoder) popOr(absent uint64) uint64 {
	if len(d.rest) == 0 {
		return absent
	}
	return d.pop()
}

// popList takes the next n operands.
func (d *decoder) popList(n uint64) []uint64 {
	if n > uint64(len(d.rest)) {
		d.failShort()
	}
	list := d.rest[:n]
	d.rest = d.rest[n:]
	return list
}

// enter goes into the block that the stream has arrived at. Each hook for a block starts with it.
func (d *decoder) enter() { d.in.Enter() }

// next advances to the next record or sub-block, or out of the current block.
func (d *decoder) next() bitstream.Entry {
	entry := d.in.Next()
	if entry == bitstream.Failure {
		d.failf("%v", d.in.Err())
	}
	d.rest = d.in.Operands
	return entry
}

// nextRecord advances to the next record, past any sub-block, and reports false at the end of the block.
func (d *decoder) nextRecord() bool {
	for {
		if entry := d.next(); entry != bitstream.SubBlock {
			return entry == bitstream.Record
		}
		d.in.Skip()
	}
}

// need returns the operands of the current record, of which there must be at least n.
func (d *decoder) need(n int) []uint64 {
	if len(d.in.Operands) < n {
		d.failf("a record with code %d has %d operands, and needs %d", d.in.Code, len(d.in.Operands), n)
	}
	return d.in.Operands
}

// textOf returns the string whose bytes are the operands.
func textOf(operands []uint64) string {
	text := make([]byte, 0, 64)
	for _, c := range operands {
		text = append(text, byte(c))
	}
	return string(text)
}
