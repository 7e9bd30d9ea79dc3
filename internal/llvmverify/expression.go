package llvmverify

import "github.com/goir-dev/goir/targets/llvmir/lir"

// The operations of a DIExpression that must be in certain places.
const opSwap, opStackValue, opFragment, opEntryValue, opArg = 0x16, 0x9f, 0x1000, 0x1003, 0x1005

// operationSize returns the number of elements of an operation with its arguments, or 0 if LLVM does not admit it.
func operationSize(op uint64) int {
	switch op {
	case opFragment, 0x1001, 0x1006, 0x1007, 0x92: // convert, extract_bits, bregx
		return 3
	case opEntryValue, opArg, 0x1002, 0x10, 0x11, 0x23, 0x90, 0x94: // tag_offset, const, plus_uconst, regx, deref_size
		return 2
	case opStackValue, 0x1004, 0x06, 0x12, 0x14, 0x30, 0x97: // implicit_pointer, deref, dup, over, lit0, push_object_address
		return 1
	}
	switch {
	case op >= 0x70 && op <= 0x8f: // breg
		return 2
	case op >= opSwap && op <= 0x27, op >= 0x29 && op <= 0x2e, op >= 0x50 && op <= 0x6f: // arithmetic, comparisons, reg
		return 1
	}
	return 0
}

func isValidExpression(elements []uint64) bool {
	for i := 0; i < len(elements); {
		op := elements[i]
		end := i + operationSize(op)
		switch {
		case end == i || end > len(elements):
			return false
		case op >= 0x50 && op <= 0x8f: // LLVM looks no further than a register.
			return true
		case op == opFragment:
			return end == len(elements)
		case op == opEntryValue:
			return elements[i+1] == 1 && (i == 0 || i == 2 && elements[0] == opArg && elements[1] == 0)
		case op == opStackValue && end < len(elements) && elements[end] != opFragment, op == opSwap && len(elements) == 1:
			return false
		}
		i = end
	}
	return true
}

// fragment checks that the part of a variable that an expression describes, if any, is a proper part.
func (c *checker) fragment(variable, expression *lir.MDNode) {
	if variable == nil || expression == nil {
		return
	}
	elements := expression.Ints()
	for len(elements) > 3 && operationSize(elements[0]) > 0 {
		elements = elements[operationSize(elements[0]):]
	}
	if len(elements) != 3 || elements[0] != opFragment {
		return
	}
	t := variable.Node(lir.FieldType)
	for depth := 0; is(t, lir.DIDerivedType) && t.Uint(lir.FieldSize) == 0 && depth < maxTypeDepth; depth++ {
		t = t.Node(lir.FieldBaseType)
	}
	// An artificial variable may share its storage with a larger one.
	if t == nil || t.Uint(lir.FieldSize) == 0 || variable.Uint(lir.FieldFlags)&flagArtificial != 0 {
		return
	}
	offset, size, whole := elements[1], elements[2], t.Uint(lir.FieldSize)
	c.check(offset+size <= whole && size != whole, "a fragment must be within its variable, and smaller than it")
}
