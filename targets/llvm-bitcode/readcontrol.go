package bitcode

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// control reads a terminator that calls nothing, or the pad of a funclet.
func (d *decoder) control() {
	switch b, token := d.builder, d.ctx.TokenType(); d.in.Code {
	case funcRet:
		if len(d.rest) == 0 {
			b.Ret(nil)
		} else {
			b.Ret(d.popAny())
		}
	case funcBr:
		if then := d.popBlock(); len(d.rest) == 0 {
			b.Br(then)
		} else {
			otherwise := d.popBlock()
			b.CondBr(d.popValue(d.ctx.IntType(1)), then, otherwise)
		}
	case funcSwitch:
		d.multiway()
	case funcIndirectBr:
		addr := d.popValue(d.typeOf(d.popType()))
		b.IndirectBr(addr, d.popBlocks(uint64(len(d.rest)))...)
	case funcUnreachable:
		b.Unreachable()
	case funcResume:
		b.Resume(d.popAny())
	case funcCleanupRet:
		b.CleanupRet(d.popValue(token), d.popUnwind())
	case funcCatchRet:
		b.CatchRet(d.popValue(token), d.popBlock())
	case funcCatchSwitch:
		b.CatchSwitch(d.popValue(token), d.popBlocks(d.pop()), d.popUnwind())
	case funcCatchPad:
		d.pad(lir.CatchPad)
	case funcCleanupPad:
		d.pad(lir.CleanupPad)
	default:
		d.failf("there is no kind of instruction %d", d.in.Code)
	}
}

// popBlocks takes n blocks. The result is good until the next call.
func (d *decoder) popBlocks(n uint64) []*lir.Block {
	d.targets = d.targets[:0]
	for range n {
		d.targets = append(d.targets, d.popBlock())
	}
	return d.targets
}

// popUnwind takes a block, or returns nil for the caller.
func (d *decoder) popUnwind() *lir.Block {
	if len(d.rest) == 0 {
		return nil
	}
	return d.popBlock()
}

func (d *decoder) pad(op lir.Opcode) {
	parent := d.popValue(d.ctx.TokenType())
	d.values = d.values[:0]
	for range d.pop() {
		d.values = append(d.values, d.popAny())
	}
	d.builder.Pad(op, parent, d.values...)
}

// rangeSwitchMark starts a switch of LLVM 3.2 and 3.3, whose cases were lists of ranges.
const rangeSwitchMark = 0x4B5

func (d *decoder) multiway() {
	hasRanges := d.need(1)[0]>>16 == rangeSwitchMark
	if hasRanges {
		d.pop()
	}
	t := d.typeOf(d.popType())
	if t.Kind() != lir.IntKind {
		d.failf("a switch needs an integer, not %s", typeString(t))
	}
	v, otherwise := d.popValue(t), d.popBlock()
	if d.cases = d.cases[:0]; hasRanges {
		for range d.pop() {
			d.rangeCase(t.Width())
		}
	}
	for len(d.rest) > 0 {
		k := d.constantAt(d.pop())
		if d.checkType(k, t); k.Kind() != lir.ConstInt {
			d.failf("the case of a switch is not a number")
		}
		d.cases = append(d.cases, lir.Case{Value: k, Target: d.popBlock()})
	}
	d.builder.Switch(v, otherwise, d.cases)
}

func (d *decoder) rangeCase(width int) {
	popBound := func() num.Int {
		if width > 64 {
			return wideInt(width, d.popList(d.pop()))
		}
		return wideInt(width, d.popList(1))
	}
	first, one := len(d.cases), num.FromUint64(width, 1)
	for range d.pop() {
		isSingle, v := d.pop() != 0, popBound()
		last := v
		if !isSingle {
			last = popBound()
		}
		for ; ; v = v.Add(one) {
			d.spend(uint64(16 + width/64))
			if d.cases = append(d.cases, lir.Case{Value: d.ctx.Int(v)}); v == last {
				break
			}
		}
	}
	target := d.popBlock()
	for i := range d.cases[first:] {
		d.cases[first+i].Target = target
	}
}

func (d *decoder) landingPad() typeID {
	t := d.popType()
	if d.in.Code == funcOldLandingPad {
		personality := d.constantAt(d.popID())
		if d.fn.Personality != nil && d.fn.Personality != personality {
			d.failf("the landing pads have different personality functions")
		}
		d.fn.Personality = personality
	}
	cleanup := d.pop() != 0
	d.values = d.values[:0]
	for range d.pop() {
		d.pop() // whether it is a filter, which its type tells
		d.values = append(d.values, d.constantAt(d.popID()))
	}
	d.builder.LandingPad(d.typeOf(t), cleanup, d.values...)
	return t
}
