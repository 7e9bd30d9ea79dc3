package bitcode

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (d *decoder) metadataKindBlock() {
	for d.enter(); d.nextRecord(); {
		if d.in.Code == mdKind {
			d.metadataKind()
		}
	}
}

// metadataKind reads the number that the file gives to a kind of attachment.
func (d *decoder) metadataKind() {
	record := d.need(2)
	if _, taken := d.metadata.kinds[record[0]]; taken || d.fn != nil {
		d.failf("metadata kind %d is defined twice, or within a function", record[0])
	}
	if d.metadata.kinds == nil {
		d.metadata.kinds = make(map[uint64]lir.MDKind, 64)
	}
	d.metadata.kinds[record[0]] = d.ctx.MDKind(textOf(record[1:]))
}

// A numberedKind is a kind of attachment with its number in the file.
type numberedKind struct {
	number uint64
	kind   lir.MDKind
	valid  bool
}

func (r *metadataReader) attachment(pair []uint64) (lir.MDKind, *lir.MDNode) {
	if last := &r.lastKind; !last.valid || last.number != pair[0] {
		if last.kind, last.valid = r.metadata.kinds[pair[0]]; !last.valid {
			r.failf("there is no metadata kind %d", pair[0])
		}
		last.number = pair[0]
	}
	if len(pair) < 2 {
		r.failf("an attachment has a kind and no node")
	}
	return r.lastKind.kind, r.nodeAt(pair[1])
}

func (r *metadataReader) attachToGlobal(g *lir.Global, pairs []uint64) {
	for pair := range slices.Chunk(pairs, 2) {
		g.AddMetadata(r.attachment(pair))
	}
}

// attachmentBlock reads what is attached to d.fn and its instructions.
func (d *decoder) attachmentBlock() {
	r := d.metadataReader()
	for d.enter(); d.nextRecord(); {
		if d.in.Code != mdAttachment {
			d.failf("a record with code %d is no attachment", d.in.Code)
		}
		record := d.need(1)
		if len(record)%2 == 0 {
			r.attachToGlobal(&d.fn.Global, record)
			continue
		}
		if record[0] >= uint64(len(d.instructions)) {
			d.failf("metadata is attached to instruction %d, which the function does not have", record[0])
		}
		for pair := range slices.Chunk(record[1:], 2) {
			kind, node := r.attachment(pair)
			d.builder.Attach(d.instructions[record[0]], kind, node)
		}
	}
}

// debugRecordOrLocation reads the current record of a body: funcLocation, funcSameLocation or a funcDbg*.
func (d *decoder) debugRecordOrLocation() {
	if len(d.instructions) == 0 {
		d.failf("debug information comes before the first instruction")
	}
	r := d.metadataReader()
	switch d.in.Code {
	case funcLocation:
		r.location = r.instructionLocation(d.need(4))
		fallthrough
	case funcSameLocation:
		d.instructions[len(d.instructions)-1].Loc = r.location
	case funcDbgLabel:
		record := d.need(2)
		d.insertRecord(lir.DbgLabel, r.nodeAt(record[0]), r.nodeAt(record[1]))
	default:
		r.variableRecord(d.need(4))
	}
}

// instructionLocation reads a line, a column, a scope, where it is inlined, and three fields that may be missing.
func (r *metadataReader) instructionLocation(record []uint64) *lir.MDNode {
	var inlinedAt *lir.MDNode
	scope := r.nodeAt(record[2] - 1)
	if record[3] != 0 {
		inlinedAt = r.nodeAt(record[3] - 1)
	}
	line, column := uint32(record[0]), record[1]*bit(record[1] <= maxColumn)
	if !slices.ContainsFunc(record[4:], func(v uint64) bool { return v != 0 }) {
		if r.arena == nil {
			r.arena = r.ctx.NewNodeArena()
		}
		return r.arena.Location(line, uint32(column), scope, inlinedAt)
	}
	operands, ints := r.newFields(lir.DILocation)
	operands[0], operands[1], ints[0], ints[1] = scope, inlinedAt, uint64(line), column
	copy(ints[2:], record[4:])
	ints[2] = bit(ints[2] != 0)
	return r.ctx.Node(lir.DILocation, false, operands, ints)
}

// variableRecord reads a debug record that describes a variable.
func (r *metadataReader) variableRecord(record []uint64) {
	loc, variable, expression := r.nodeAt(record[0]), r.nodeAt(record[1]), r.nodeAt(record[2])
	switch r.in.Code {
	case funcDbgPlainValue:
		r.insertRecord(lir.DbgValue, loc, r.relativeAsMetadata(record[3:]), variable, expression)
	case funcDbgValue:
		r.insertRecord(lir.DbgValue, loc, r.itemAt(record[3]), variable, expression)
	case funcDbgDeclare:
		r.insertRecord(lir.DbgDeclare, loc, r.itemAt(record[3]), variable, expression)
	case funcDbgDeclareValue:
		r.insertRecord(lir.DbgDeclareValue, loc, r.itemAt(record[3]), variable, expression)
	case funcDbgAssign:
		r.need(7)
		r.insertRecord(lir.DbgAssign, loc, r.itemAt(record[3]), variable, expression,
			r.nodeAt(record[4]), r.itemAt(record[6]), r.nodeAt(record[5]))
	}
}
