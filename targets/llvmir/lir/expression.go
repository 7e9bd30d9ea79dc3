package lir

// ExpressionOpSize returns the number of elements of a DIExpression that an operation takes with its arguments.
func ExpressionOpSize(op uint64) int {
	const (
		opConstU, opConstS, opPlusUConst, opBReg0, opBReg31 = 0x10, 0x11, 0x23, 0x70, 0x8F
		opRegX, opBRegX, opDerefSize                        = 0x90, 0x92, 0x94
		opFragment, opConvert, opTagOffset, opEntryValue    = 0x1000, 0x1001, 0x1002, 0x1003
		opArg, opExtractBitsSExt, opExtractBitsZExt         = 0x1005, 0x1006, 0x1007
	)
	switch op {
	case opFragment, opConvert, opExtractBitsSExt, opExtractBitsZExt, opBRegX:
		return 3
	case opConstU, opConstS, opPlusUConst, opRegX, opDerefSize, opTagOffset, opEntryValue, opArg:
		return 2
	}
	if op >= opBReg0 && op <= opBReg31 {
		return 2
	}
	return 1
}
