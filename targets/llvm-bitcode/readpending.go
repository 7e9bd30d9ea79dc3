package bitcode

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// wideInt returns the integer whose words, each with its sign in the lowest bit, are given.
func wideInt(width int, words []uint64) num.Int { panic("unfinished") }

// rangeOf reads the bounds of a range of the given width from the start of operands, and returns the rest.
func (d *decoder) rangeOf(width uint64, operands []uint64) (lir.Range, []uint64) { panic("unfinished") }

// valueAsMetadata returns value id, of the type with the given number: a constant, an argument or an instruction. For
// a later instruction it returns a stand-in, which the body's end replaces in each MetadataValue and ArgList.
func (d *decoder) valueAsMetadata(id, typ uint64) lir.Metadata { panic("unfinished") }

// relativeAsMetadata is valueAsMetadata for operands that hold a relative value and, if it is a later one, its type.
func (d *decoder) relativeAsMetadata(operands []uint64) lir.Metadata { panic("unfinished") }

// globalAt returns the global that is value id, or nil if that is another value.
func (d *decoder) globalAt(id uint64) *lir.Global { panic("unfinished") }

// insertRecord puts a debug record before the last of d.instructions.
func (d *decoder) insertRecord(op lir.Opcode, loc *lir.MDNode, fields ...lir.Metadata) {
	panic("unfinished")
}
