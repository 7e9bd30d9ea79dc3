package bitcode

import (
	"fmt"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// reader holds the tables of a module. They do not change while function bodies are read, side by side.
type reader struct {
	src      *ir.Source
	base     uint64 // the bits that precede the stream in a wrapper
	producer string
	ctx      *lir.Context
	module   *lir.Module
	version  uint64 // 0 has absolute operands, 1 relative ones, 2 a string table too

	types      []typeEntry
	globals    []valueEntry // the values of the module: its globals and constants
	bundleTags []string
	syncScopes []string

	attrs    attrTables
	metadata moduleMetadata
}

// typeID is a place in the type table. Typed pointers that are one lir.Type have different IDs.
type typeID = uint32

// noType stands for a type that is not in the table, or whose place does not matter.
const noType = ^typeID(0)

type typeEntry struct {
	typ   *lir.Type
	parts []typeID // a typed pointer's pointee, an element, the fields, or a result and the parameters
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
	in bitstream.Reader // in.Code, in.Operands and in.Blob are the current record

	// The rest describes the body that is being read. Outside one, fn is nil.
	fn            *lir.Function
	builder       *lir.Builder
	locals        []valueEntry       // they follow reader.globals
	instructions  []*lir.Instruction // one for each record so far, as attachments count them
	localMetadata functionMetadata
}

// failure is what failf panics with.
type failure struct{ *ir.Diagnostic }

// failf gives up, with an error at the current record.
func (d *decoder) failf(format string, args ...any) {
	message := fmt.Sprintf("at bit %d: %s", d.base+d.in.Offset(), fmt.Sprintf(format, args...))
	panic(failure{&ir.Diagnostic{Message: message}})
}

// enter goes into the block that the stream has arrived at. Each hook for a block starts with it.
func (d *decoder) enter() { d.in.Enter() }

// next advances to the next record or sub-block, or out of the current block.
func (d *decoder) next() bitstream.Entry {
	entry := d.in.Next()
	if entry == bitstream.Failure {
		d.failf("%v", d.in.Err())
	}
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

// unsigned undoes signed.
func unsigned(v uint64) int64 {
	switch {
	case v&1 == 0:
		return int64(v >> 1)
	case v == 1:
		return -1 << 63
	}
	return -int64(v >> 1)
}

// typeAt returns an entry of the type table.
func (d *decoder) typeAt(id uint64) *lir.Type {
	if id >= uint64(len(d.types)) || d.types[id].typ == nil {
		d.failf("there is no type %d", id)
	}
	return d.types[id].typ
}
