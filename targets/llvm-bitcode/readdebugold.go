package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// The bits in the first operand of a node's record that tell its revisions apart.
const (
	enumeratorIsWide   = 1 << 2
	subprogramHasUnit  = 1 << 1
	subprogramHasFlags = 1 << 2
	localHasAlign      = 1 << 1
	typesAreNodes      = 1 << 1 // of a composite or subroutine type: nothing refers to a type by its identifier
)

// The flags of nodes that the upgrades need.
const (
	spVirtuality = 3
	spLocal      = 1 << 2
	spDefinition = 1 << 3
	spOptimized  = 1 << 4
	spMain       = 1 << 8

	flagForwardDecl = 1 << 2
	flagOldMain     = 1 << 21
)

// holdsPlainSizes reports whether the size and offset of a type are numbers, as before LLVM 21, and not references.
func holdsPlainSizes(kind lir.NodeKind, header uint64) bool {
	if kind == lir.DICompositeType {
		return header&(1<<2) == 0
	}
	return header&(1<<1) == 0
}

// unrotate decodes the signed numbers of old debug information, which are complemented and not negated.
func unrotate(v uint64) uint64 { return v>>1 ^ -(v & 1) }

// pick returns the operands of record at the given indices. It gives zero for index zero, and for one past the end.
func (r *metadataReader) pick(record []uint64, indices ...int) []uint64 {
	r.picked = r.picked[:0]
	for _, i := range indices {
		if i == 0 || i >= len(record) {
			r.picked = append(r.picked, 0)
		} else {
			r.picked = append(r.picked, record[i])
		}
	}
	return r.picked
}

// currentFields returns the fields of a record in today's order; the last ones may be missing. What has no place there
// goes straight to p.
func (r *metadataReader) currentFields(p *nodeParts, record []uint64) []uint64 {
	revision, size := record[0]>>1, len(record)
	switch kind := p.kind; {
	case kind == lir.DILocation:
		record[3]++ // the scope is never null, and counts from zero
	case kind == lir.DISubprogram:
		return r.subprogramFields(record)
	case kind == lir.DISubrange && revision < 2:
		p.setRef(lir.FieldLowerBound, r.int64(unrotate(record[2])))
		if revision == 1 {
			return record[1:2]
		}
		p.setRef(lir.FieldCount, r.int64(record[1]))
		return nil
	case (kind == lir.DISubrange || kind == lir.DIGlobalVariable) && revision > 2:
		r.failf("a %s has revision %d, which LLVM 22 does not know", kind, revision)
	case kind == lir.DIGlobalVariable && revision < 2:
		return r.pick(record, 1, 2, 3, 4, 5, 6, 7, 8, 10, 0, 11)
	case kind == lir.DILocalVariable && record[0]&localHasAlign == 0:
		return record[1+bit(size > 8):][:7] // the longer ones start with a tag
	case kind == lir.DISubroutineType && record[0]&typesAreNodes == 0 && record[2] != 0:
		p.setRef(lir.FieldTypes, r.laterTypeList(r.operand(record[2])))
		return r.pick(record, 1, 0, 3)
	case kind == lir.DIDerivedType && size == 14:
		return record[1:13] // the last is annotations or a pointer's signature, depending on the vendor
	case kind == lir.DIStringType && size == 8:
		return r.pick(record, 1, 2, 3, 4, 0, 5, 6, 7)
	case kind == lir.DIModule && size < 8:
		return r.pick(record, 0, 1, 2, 3, 4, 5)
	case kind == lir.DINamespace && size == 5:
		return r.pick(record, 1, 3)
	case kind == lir.DITemplateValueParameter && size == 5:
		return r.pick(record, 1, 2, 3, 0, 4)
	case kind == lir.DIImportedEntity && size == 6:
		return r.pick(record, 1, 2, 3, 0, 5) // a line means nothing without a file
	}
	return record[1:]
}

// subprogramFields is currentFields for a subprogram, whose flags were packed in LLVM 8.
func (r *metadataReader) subprogramFields(record []uint64) []uint64 {
	const spFlags, flags, unit = 8, 10, 11 // in today's order
	fields := record[1:]
	if record[0]&subprogramHasFlags == 0 {
		if len(record) == 18 { // it names neither its function nor its unit
			fields = r.pick(record, 1, 2, 3, 4, 5, 6, 9, 10, 0, 12, 13, 0, 15, 16, 17)
		} else {
			fields = r.pick(record, 1, 2, 3, 4, 5, 6, 9, 10, 0, 12, 13, 15, 16, 17, 18, 19, 20)
		}
		fields[spFlags] = record[11]&spVirtuality | bit(record[7] != 0)*spLocal |
			bit(record[8] != 0)*spDefinition | bit(record[14] != 0)*spOptimized
		if record[0]&subprogramHasUnit == 0 {
			fields[unit] = 0
		}
	}
	if fields[flags]&flagOldMain != 0 {
		fields[flags] &^= flagOldMain
		fields[spFlags] |= spMain
	}
	return fields
}

// The DWARF operations that old expressions used in another way.
const (
	opDeref      = 0x06
	opConstU     = 0x10
	opMinus      = 0x1C
	opPlus       = 0x22
	opPlusUConst = 0x23
	opBitPiece   = 0x9D
	opStackValue = 0x9F
	opFragment   = 0x1000
)

// expression reads a DIExpression of any revision.
func (r *metadataReader) expression(revision uint64, elements []uint64) lir.Metadata {
	if revision > 3 {
		r.failf("a DIExpression has revision %d, which LLVM 22 does not know", revision)
	}
	if revision < 2 {
		// The indirection came first and meant last, though before a fragment.
		body := elements
		if n := len(body) - 3; n >= 0 && (body[n] == opFragment || body[n] == opBitPiece && revision == 0) {
			body[n], body = opFragment, body[:n]
		}
		if len(body) > 0 && body[0] == opDeref {
			body[copy(body, body[1:])] = opDeref
		}
		r.old.indirectArguments = true
	}
	if revision < 3 {
		elements = withStackArithmetic(elements)
	}
	return r.ctx.Expression(elements...)
}

// withStackArithmetic rewrites an expression from when plus and minus had an argument.
func withStackArithmetic(old []uint64) (elements []uint64) {
	for len(old) > 0 {
		size := 1
		switch old[0] {
		case opConstU, opMinus, opPlus:
			size = 2
		case opFragment:
			size = 3
		}
		operation := old[:min(size, len(old))]
		switch old = old[len(operation):]; operation[0] {
		case opPlus:
			elements = append(append(elements, opPlusUConst), operation[1:]...)
		case opMinus:
			elements = append(append(append(elements, opConstU), operation[1:]...), opMinus)
		default:
			elements = append(elements, operation...)
		}
	}
	return elements
}
