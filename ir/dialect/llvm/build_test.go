package llvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

func TestConstructorsAndSetters(t *testing.T) {
	c := ir.NewContext(llvm.Dialect)
	b, loc, i32 := ir.NewBuilder(c), ir.Location{}, c.Int(32)
	f := llvm.BuildFunc(b, loc, "f", llvm.NewFunctionType(i32, []ir.Type{i32}, false))
	f.SetLinkage(llvm.LinkageInternal)
	entry, exit := b.AppendBlock(f.Body(), loc, i32), b.AppendBlock(f.Body(), loc, i32)
	ret := llvm.BuildReturn(b, loc, nil)
	ret.SetArg(exit.Args()[0])

	b.AtEnd(entry)
	x := entry.Args()[0]
	sum := llvm.BuildAdd(b, loc, x, x)
	sum.SetOverflowFlags(llvm.IntegerOverflowFlagsNsw)
	less := llvm.BuildICmp(b, loc, llvm.ICmpPredicateSlt, x, x)
	less.SetRhs(sum.Res())
	assert.Equal(t, c.Int(1), less.Res().Type())
	jump := llvm.BuildSwitch(b, loc, x, nil, [][]*ir.Value{nil}, exit, []*ir.Block{exit})
	jump.SetCaseValues(ir.NewDenseFromAttrs(ir.NewVectorType([]int64{1}, i32, nil), c.I32(7)))
	jump.SetDefaultOperands([]*ir.Value{x})
	jump.SetCaseOperands([][]*ir.Value{{sum.Res()}})

	require.NoError(t, ir.Verify(f.Operation))
	assert.Equal(t, `llvm.func internal @f(%arg0: i32) -> i32 {
  %0 = llvm.add %arg0, %arg0 overflow<nsw> : i32
  %1 = llvm.icmp "slt" %arg0, %0 : i32
  llvm.switch %arg0 : i32, ^bb1(%arg0 : i32) [
    7: ^bb1(%0 : i32)
  ]
^bb1(%2: i32):  // 2 preds: ^bb0, ^bb0
  llvm.return %2 : i32
}
`, string(asm.Append(nil, f.Operation, asm.PrintOptions{})))

	ret.SetArg(nil)
	assert.Zero(t, ret.Operation.NumOperands())
	jump.SetCaseValues(nil)
	assert.True(t, jump.Operation.Slot(llvm.SlotSwitchCaseValues) == nil, "a nil pointer must not be stored as an attribute")
}
