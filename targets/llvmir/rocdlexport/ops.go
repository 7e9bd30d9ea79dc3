// Package rocdlexport exports the rocdl dialect to LLVM IR.
package rocdlexport

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Hooks returns what [llvmir.ExportOptions] needs in order to export the dialect.
func Hooks() llvmir.Hooks {
	return llvmir.Hooks{
		Dialect: rocdl.Dialect.Name, Op: exportOp, Attr: exportAttr, Concurrent: true,
		// The dialect defines no attribute of arguments, so any is a note for other tools.
		ArgAttr: func(*llvmir.Exporter, llvm.FuncOp, int, ir.NamedAttr) error { return nil },
	}
}

// The functions of AMD's device library that give a size of the launch along one axis.
const (
	localSize = "__ockl_get_local_size"
	numGroups = "__ockl_get_num_groups"
)

func exportOp(e *llvmir.Exporter, op *ir.Operation) error {
	if e.Builder().Block() == nil {
		return op.Errorf("can be converted to LLVM IR only within a function")
	}
	kind := rocdl.KindOf(op)
	switch kind {
	case rocdl.KindBarrier:
		return exportBarrier(e)
	case rocdl.KindExp:
		// The intrinsic of this name is no exponential: it exports a shader's outputs.
		return op.Errorf("has no intrinsic in LLVM: use rocdl.exp2 or llvm.intr.exp")
	case rocdl.KindBlockDimX:
		return exportSize(e, op, localSize, 0)
	case rocdl.KindBlockDimY:
		return exportSize(e, op, localSize, 1)
	case rocdl.KindBlockDimZ:
		return exportSize(e, op, localSize, 2)
	case rocdl.KindGridDimX:
		return exportSize(e, op, numGroups, 0)
	case rocdl.KindGridDimY:
		return exportSize(e, op, numGroups, 1)
	case rocdl.KindGridDimZ:
		return exportSize(e, op, numGroups, 2)
	}
	if entry := kind.Intrinsic(); entry != nil {
		return e.ExportIntrinsic(op, entry)
	}
	return op.PlainErrorf("LLVM Translation failed for operation: %s", op.Name())
}

// exportBarrier waits for the workgroup, between fences that order memory around the wait.
func exportBarrier(e *llvmir.Exporter) error {
	b := e.Builder()
	b.Fence(lir.Release).SetSyncScope("workgroup")
	if _, err := e.CallIntrinsic("llvm.amdgcn.s.barrier", b.Context().VoidType()); err != nil {
		return err
	}
	b.Fence(lir.Acquire).SetSyncScope("workgroup")
	return nil
}

// exportSize calls a function of the device library. If the module declares it, that decides the result's type.
func exportSize(e *llvmir.Exporter, op *ir.Operation, function string, axis int64) error {
	b, c := e.Builder(), e.Builder().Context()
	i32 := c.IntType(32)
	callee := b.Declare(function, c.FuncType(c.IntType(64), []*lir.Type{i32}, false))
	t := callee.ValueType()
	if callee.AsFunction() == nil || !slices.Equal(t.Members(), []*lir.Type{i32}) || t.Result().Kind() != lir.IntKind {
		return op.Errorf("calls @%s, which must be a function from i32 to an integer", function)
	}
	call := b.Call(t, callee.Addr(), c.Int64(i32, axis))
	e.SetValue(op.Result(0), call)
	bounds, ok := llvm.AsConstantRangeAttr(op.Attr("range"))
	if !ok {
		return nil
	}
	lower, upper := bounds.LowerAttr().(*ir.IntegerAttr).Value(), bounds.UpperAttr().(*ir.IntegerAttr).Value()
	switch width := t.Result().Width(); {
	case lower.Width() > width:
		return op.Errorf("has a range of i%d, but @%s returns i%d", lower.Width(), function, width)
	case !lower.IsAllOnes() || !upper.IsAllOnes(): // The range of all values says nothing.
		r := lir.Range{Lower: lower.Resize(width, false), Upper: upper.Resize(width, false)}
		call.Call().Attrs.Result = c.Attrs(lir.Attr{Kind: lir.AttrRange, Ranges: []lir.Range{r}})
	}
	return nil
}
