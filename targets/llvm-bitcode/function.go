package bitcode

import (
	"fmt"
	"slices"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// localInfo holds the numbers of an argument, an instruction or a block, each plus one, so that zero means none.
type localInfo struct{ number, metadata uint32 }

// functionWriter encodes function bodies, one after another.
type functionWriter struct {
	encoder
	fn     *lir.Function
	locals []localInfo // by index
	next   uint64      // the number of the next value, from which operands count back

	wrapped        []lir.Value // the locals that are used as metadata
	argLists       list[*lir.ArgList]
	records        []*lir.Instruction // the debug records that wait for their instruction
	location       *lir.MDNode        // the last that was written
	hasAttachments bool
}

// body returns the contents of the block of f, which are good until the next call. It sets w.err anew.
func (w *functionWriter) body(f *lir.Function) []byte {
	w.fn, w.location, w.err, w.hasAttachments = f, nil, nil, false
	w.numberLocals()
	w.out.Reset()
	w.out.BeginBody(w.blocks.function)
	w.out.Record(funcBlocks, uint64(len(f.Blocks)))
	w.localMetadata()
	w.next = uint64(w.numValues() + f.NumArgs())
	for _, b := range f.Blocks {
		w.block(b)
	}
	if users := w.blockAddressUsers[f]; users != nil {
		for _, user := range users.items {
			w.add(w.constantID(user.Addr()))
		}
		w.emit(funcBlockAddressUsers)
	}
	w.localNames()
	w.attachmentTable()
	return w.out.EndBody()
}

func (w *functionWriter) failf(format string, args ...any) {
	w.fail(fmt.Errorf("@%s %s", w.fn.Name(), fmt.Sprintf(format, args...)))
}

func hasResult(in *lir.Instruction) bool { return in.Type().Kind() != lir.VoidKind }

func (w *functionWriter) numberLocals() {
	f := w.fn
	w.locals = slices.Grow(w.locals[:0], f.NumLocals())[:f.NumLocals()]
	clear(w.locals)
	w.wrapped, w.argLists = w.wrapped[:0], list[*lir.ArgList]{}
	next := uint32(w.numValues())
	for i := range f.NumArgs() {
		next++
		w.locals[i].number = next
	}
	for i, b := range f.Blocks {
		w.locals[b.Index()].number = uint32(i + 1)
		for in := b.First(); in != nil; in = in.Next() {
			if hasResult(in) {
				next++
				w.locals[in.Index()].number = next
			}
			w.findLocalMetadata(in)
		}
	}
}

// local returns the number of a value or a block.
func (w *functionWriter) local(index int) uint64 {
	if index >= len(w.locals) || w.locals[index].number == 0 {
		w.failf("uses a value or a block that is not in its body")
		return 0
	}
	return uint64(w.locals[index].number - 1)
}

// valueID returns the number of v among the values, the blocks or the metadata.
func (w *functionWriter) valueID(v lir.Value) uint64 {
	switch v := v.(type) {
	case *lir.Instruction:
		return w.local(v.Index())
	case *lir.Constant:
		return w.constantID(v)
	case *lir.Argument:
		return w.local(v.Index())
	case *lir.Block:
		return w.local(v.Index())
	case *lir.MetadataValue:
		return w.metadataID(v.MD)
	}
	w.failf("has an operand that is missing, or is inline assembly but no callee")
	return 0
}

// absolute adds the numbers of blocks, or of values where the format does not count back.
func (w *functionWriter) absolute(values ...lir.Value) {
	for _, v := range values {
		w.add(w.valueID(v))
	}
}

// relative adds a value whose type the reader knows. The distance to a later value wraps around in 32 bits.
func (w *functionWriter) relative(v lir.Value) { w.add(uint64(uint32(w.next - w.valueID(v)))) }

// typed adds values, each with its type if the reader has not met it yet.
func (w *functionWriter) typed(values ...lir.Value) {
	for _, v := range values {
		id := w.valueID(v)
		if w.add(uint64(uint32(w.next - id))); id >= w.next {
			w.add(w.typeID(v.Type()))
		}
	}
}

func (w *functionWriter) block(b *lir.Block) {
	if b.Last() == nil || !b.Last().Op().IsTerminator() {
		w.failf("has a block without a terminator")
		return
	}
	for in := b.First(); in != nil; in = in.Next() {
		if in.Op().IsDebugRecord() {
			w.records = append(w.records, in)
			continue
		}
		if w.emit(w.instruction(in)); hasResult(in) {
			w.next++
		}
		if in.Loc != nil {
			w.debugLocation(in.Loc.Resolved())
		}
		// A debug record follows the instruction that it stands before.
		for _, record := range w.records {
			w.emit(w.debugRecord(record))
		}
		w.records = w.records[:0]
		w.hasAttachments = w.hasAttachments || len(in.AppendMetadata(w.attachments[:0], w.ctx)) > 0
	}
}

func (w *functionWriter) localNames() {
	isOpen := false
	name := func(code uint64, index int) {
		if text := w.fn.LocalName(index); text != "" {
			if !isOpen {
				isOpen = true
				w.out.Begin(w.blocks.names)
			}
			w.out.Text(code, text, w.local(index))
		}
	}
	// A block's number does not tell it from a value, so the blocks go first and are then forgotten.
	for _, b := range w.fn.Blocks {
		name(codeBlockName, b.Index())
		w.locals[b.Index()].number = 0
	}
	for i, info := range w.locals {
		if info.number != 0 {
			name(codeValueName, i)
		}
	}
	if isOpen {
		w.out.End()
	}
}

func (w *functionWriter) attachmentTable() {
	w.attachments = w.fn.AppendMetadata(w.attachments[:0], w.ctx)
	if len(w.attachments) == 0 && !w.hasAttachments {
		return
	}
	w.out.Begin(bitstream.NewBlock(blockAttachments))
	if len(w.attachments) > 0 {
		w.emitAttachments(mdAttachment)
	}
	position := uint64(0)
	for _, b := range w.fn.Blocks {
		for in := b.First(); in != nil && w.hasAttachments; in = in.Next() {
			if in.Op().IsDebugRecord() {
				continue
			}
			if w.attachments = in.AppendMetadata(w.attachments[:0], w.ctx); len(w.attachments) > 0 {
				w.add(position)
				w.emitAttachments(mdAttachment)
			}
			position++
		}
	}
	w.out.End()
}
