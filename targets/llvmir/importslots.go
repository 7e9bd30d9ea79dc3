package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const enumMemoBits = 8

// An enumMemo holds a recent attribute that is a number.
type enumMemo struct {
	constraint *ir.AttrConstraint
	value      uint64
	attr       ir.Attribute
}

// enumAttr returns the attribute for a slot that holds an enum or an integer.
func (im *Importer) enumAttr(info *ir.OpInfo, slot int, value uint64) ir.Attribute {
	constraint := info.Def.Attrs[slot].Constraint
	memo := &im.enums[(value<<24+uint64(info.Index())<<8+uint64(slot))*0x9E3779B97F4A7C15>>(64-enumMemoBits)]
	if memo.constraint != constraint || memo.value != value {
		*memo = enumMemo{constraint, value, constraint.EnumAttr(im.ctx, value)}
	}
	return memo.attr
}

func (im *Importer) setEnum(s *ir.OpState, slot int, value uint64) {
	s.SetSlot(slot, im.enumAttr(s.Info, slot, value))
}

func (im *Importer) setUnit(s *ir.OpState, slot int, present bool) {
	if present {
		s.SetSlot(slot, im.ctx.Unit())
	}
}

// setString leaves the slot empty for an empty string.
func (im *Importer) setString(s *ir.OpState, slot int, value string) {
	if value != "" {
		s.SetSlot(slot, im.ctx.Str(value))
	}
}

func (im *Importer) setAlignment(s *ir.OpState, slot int, align lir.Align) {
	if align != 0 {
		im.setEnum(s, slot, align.Bytes())
	}
}

// setConvention keeps a convention that the dialect lacks by its number.
func (im *Importer) setConvention(s *ir.OpState, slot int, conv lir.CallingConv) {
	switch {
	case conv == 0:
	case llvm.CConv(0).Def().Valid(uint64(conv)):
		im.setEnum(s, slot, uint64(conv))
	default:
		s.SetAttr(keptConvention, im.ctx.I32(int32(conv)))
	}
}

// fastMathAttr returns the fast-math flags of an instruction as an attribute.
func (im *Importer) fastMathAttr(flags lir.Flags) ir.Attribute {
	var value llvm.FastmathFlags
	for bit := llvm.FastmathFlags(1); flags&lir.FastMath != 0 && bit <= llvm.FastmathFlagsFast; bit <<= 1 {
		if flags&fastMath(bit) != 0 {
			value |= bit
		}
	}
	return im.enumAttr(im.info(llvm.KindFAdd), llvm.SlotFAddFastmathFlags, uint64(value))
}

// setFlags sets the flags of an arithmetic operation, a cast or a select. Its only attribute holds them.
func (im *Importer) setFlags(s *ir.OpState, kind llvm.Kind, flags lir.Flags) {
	switch {
	case flags == 0:
	case flags&(lir.NUW|lir.NSW) != 0:
		var value llvm.IntegerOverflowFlags
		if flags&lir.NUW != 0 {
			value |= llvm.IntegerOverflowFlagsNuw
		}
		if flags&lir.NSW != 0 {
			value |= llvm.IntegerOverflowFlagsNsw
		}
		im.setEnum(s, 0, uint64(value))
	case flags&(lir.Exact|lir.Disjoint|lir.NonNeg) != 0:
		s.SetSlot(0, im.ctx.Unit())
	case kind == llvm.KindFPExt || kind == llvm.KindFPTrunc:
		im.dropped(s, "fast-math flags")
	case flags&lir.FastMath != 0:
		s.SetSlot(0, im.fastMathAttr(flags))
	}
}
