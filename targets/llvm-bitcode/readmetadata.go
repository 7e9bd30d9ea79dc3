package bitcode

import (
	"slices"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/internal/chunk"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// The records of metadata that we read and never write.
const (
	mdOldString    = 1
	mdOldTuple     = 8
	mdOldLocal     = 9
	mdIndexOffset  = 38
	mdIndexEntries = 39
)

// moduleMetadata is the metadata that all function bodies may use.
type moduleMetadata struct {
	items []lir.Metadata
	kinds map[uint64]lir.MDKind
	old   oldFunctionLinks
}

// metadataReader reads the metadata of a module's block, or of one body after another.
type metadataReader struct {
	*decoder
	items    []lir.Metadata // they follow those of the module
	location *lir.MDNode    // of the last instruction that had one

	drafts     []*draft
	incomplete []*lir.MDNode // distinct nodes with stand-ins
	old        oldLinks

	picked []uint64
	arena  *lir.NodeArena // for the locations of instructions, many of which exist already
	// What is left of the chunks that nodes are cut from.
	operands []lir.Metadata
	ints     []uint64
	forwards []forward
}

func (d *decoder) metadataReader() *metadataReader {
	d.localMetadata.decoder = d
	return &d.localMetadata
}

// beginBodyMetadata and endBodyMetadata are called around each body; a decoder reads many.
func (d *decoder) beginBodyMetadata() {
	r := d.metadataReader()
	r.items, r.drafts, r.incomplete = r.items[:0], r.drafts[:0], r.incomplete[:0]
	r.location, r.old = nil, oldLinks{}
}

func (d *decoder) endBodyMetadata() { d.metadataReader().upgradeFunction(d.fn) }

// heldRecord is a record that refers to nodes, and waits until those of its block are made.
type heldRecord struct {
	code     uint64
	name     string
	operands []uint64
}

// metadataBlock reads a block of the module, or of d.fn.
func (d *decoder) metadataBlock() {
	r := d.metadataReader()
	first := len(r.items)
	var held []heldRecord
	for d.enter(); d.nextRecord(); {
		switch code := d.in.Code; code {
		case mdIndexOffset, mdIndexEntries: // for reading lazily
		case mdStrings:
			r.strings()
		case mdKind:
			d.metadataKind()
		case mdName:
			name := textOf(d.in.Operands)
			if !d.nextRecord() || d.in.Code != mdNamedNodes {
				d.failf("the named metadata %q has no list of nodes", name)
			}
			held = append(held, heldRecord{code, name, slices.Clone(d.in.Operands)})
		case mdGlobalAttachment:
			held = append(held, heldRecord{code, "", slices.Clone(d.need(1))})
		default:
			r.items = append(r.items, r.item(code, d.in.Operands))
		}
	}
	r.link(first)
	if d.fn != nil {
		if len(held) > 0 {
			d.failf("a function holds the metadata of the module")
		}
		return
	}
	for _, record := range held {
		r.release(record)
	}
	r.upgradeLinks()
	d.metadata.items, r.items = append(d.metadata.items, r.items...), nil
}

func (r *metadataReader) release(record heldRecord) {
	if record.code == mdName {
		list := r.module.AddNamedMetadata(record.name)
		for _, id := range record.operands {
			list.Nodes = append(list.Nodes, r.nodeAt(id))
		}
	} else if g := r.globalAt(record.operands[0]); g != nil && (g.AsAlias() == nil || g.AsAlias().IsIFunc()) {
		r.attachToGlobal(g, record.operands[1:])
	} else {
		r.failf("value %d cannot have metadata", record.operands[0])
	}
}

// strings reads a blob that holds the lengths of some strings as a stream of bits, and then their bytes.
func (r *metadataReader) strings() {
	record, blob := r.need(2), r.in.Blob
	count, offset := record[0], record[1]
	if offset > uint64(len(blob)) || count > 8*offset/6 {
		r.failf("the strings of the metadata have too few lengths")
	}
	lengths, text := bitstream.NewReader(blob[:offset]), string(blob[offset:])
	r.items = slices.Grow(r.items, int(count))
	for range count {
		n := lengths.VBR(6)
		if lengths.Overrun() || n > uint64(len(text)) {
			r.failf("the strings of the metadata are cut short")
		}
		r.items, text = append(r.items, lir.MDString(text[:n])), text[n:]
	}
}

// item reads a record that takes the next number.
func (r *metadataReader) item(code uint64, record []uint64) lir.Metadata {
	switch code {
	case mdTuple, mdDistinctTuple:
		return r.node(lir.Tuple, code == mdDistinctTuple, r.references(record), nil)
	case mdValue:
		return r.valueAsMetadata(r.need(2)[1], record[0])
	case mdArgList:
		return r.argList(record)
	case mdOldString:
		return lir.MDString(textOf(record))
	case mdOldLocal:
		if len(record) != 2 || !r.holdsValue(record[0]) {
			return r.ctx.Tuple() // LLVM too has no other form for a tuple of locals
		}
		return r.valueAsMetadata(record[1], record[0])
	case mdOldTuple:
		return r.oldTuple(record)
	}
	shape := shapeOf(code)
	if shape == nil {
		r.failf("a metadata record has code %d, which LLVM 22 does not know", code)
	}
	return r.debugNode(shape, record)
}

func (r *metadataReader) argList(record []uint64) *lir.ArgList {
	list := &lir.ArgList{Values: make([]lir.Metadata, len(record))}
	for i, id := range record {
		if _, ok := r.lookup(id).(lir.Value); !ok {
			r.failf("a DIArgList holds metadata %d, which is no value", id)
		}
		list.Values[i] = r.lookup(id)
	}
	return list
}

// holdsValue reports whether an operand of an old tuple that has the given type is neither null nor metadata.
func (r *metadataReader) holdsValue(typ uint64) bool {
	kind := r.typeAt(typ).Kind()
	return kind != lir.VoidKind && kind != lir.MetadataKind
}

// oldTuple reads a tuple of LLVM 3.5, which has a type before each operand.
func (r *metadataReader) oldTuple(record []uint64) lir.Metadata {
	if len(record)%2 != 0 {
		r.failf("the last operand of a tuple has only a type")
	}
	operands := chunk.Cut(&r.operands, len(record)/2)
	for i := range operands {
		switch typ, id := record[2*i], record[2*i+1]; {
		case r.holdsValue(typ):
			operands[i] = r.shareable(r.valueAsMetadata(id, typ))
		case r.typeAt(typ).Kind() == lir.MetadataKind:
			operands[i] = r.operand(id + 1)
		}
	}
	return r.node(lir.Tuple, false, operands, nil)
}

// itemAt returns metadata whose block has ended.
func (r *metadataReader) itemAt(id uint64) lir.Metadata {
	md := r.lookup(id)
	if md == nil {
		r.failf("there is no metadata %d", id)
	}
	return md
}

// nodeAt is itemAt for a node.
func (r *metadataReader) nodeAt(id uint64) *lir.MDNode {
	n, ok := r.itemAt(id).(*lir.MDNode)
	if !ok {
		r.failf("metadata %d is no node", id)
	}
	return n
}

// metadataOperand returns metadata id, counting from zero, as the operand of a call.
func (d *decoder) metadataOperand(id uint64) lir.Value {
	return d.ctx.MetadataValue(d.metadataReader().itemAt(id))
}
