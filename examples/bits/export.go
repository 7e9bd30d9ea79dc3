package main

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir"
)

var exportHooks = llvmir.Hooks{Dialect: dialect.Name, Op: exportOp, Concurrent: true}

var intrinsics = map[string]string{countOp: "llvm.ctpop", reverseOp: "llvm.bitreverse"}

func exportOp(e *llvmir.Exporter, op *ir.Operation) error {
	x := e.Value(op.Operand(0))
	call, err := e.CallIntrinsic(intrinsics[op.Name()], x.Type(), x)
	if err != nil {
		return err
	}
	e.SetValue(op.Result(0), call)
	return nil
}
