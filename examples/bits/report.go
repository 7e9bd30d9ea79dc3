package main

import (
	"bytes"
	"fmt"
	"io"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/translate"
)

var minWidth = &translate.Flag[int]{Name: "min-width", Description: "leave out operations on narrower integers"}

var report = translate.FromIR("bits-report", "list the operations of the bits dialect in an llvm.func", writeReport,
	translate.WithFlags(minWidth))

// writeReport takes a function as its root. If a file has several, --root picks one.
func writeReport(fn llvm.FuncOp, w io.Writer, o *translate.Options) error {
	var text bytes.Buffer
	for op := range fn.Operation.PreOrder() {
		if op.Info().DialectName() != dialect.Name {
			continue
		}
		if width := ir.BitWidth(op.Result(0).Type()); width >= minWidth.Get(o) {
			fmt.Fprintf(&text, "%s: %s on %d bits\n", fn.SymName(), op.Name(), width)
		}
	}
	_, err := text.WriteTo(w)
	return err
}
