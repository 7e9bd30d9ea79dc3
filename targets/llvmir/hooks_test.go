package llvmir_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func exportToyOp(e *llvmir.Exporter, op *ir.Operation) error {
	switch b := e.Builder(); op.Name() {
	case "toy.count":
		x := e.Value(op.Operand(0))
		call, err := e.CallIntrinsic("llvm.ctpop", x.Type(), x)
		e.SetValue(op.Result(0), call)
		return err
	case "toy.split":
		next := b.Block().Parent().NewBlock()
		b.Br(next)
		b.SetBlock(next)
		return nil
	case "toy.forgetful":
		return nil
	}
	return errors.New("no such toy")
}

var toyOptions = llvmir.ExportOptions{Hooks: []llvmir.Hooks{{
	Dialect: "toy",
	Op:      exportToyOp,
	Attr: func(e *llvmir.Exporter, op *ir.Operation, attr ir.NamedAttr, instructions []*lir.Instruction) error {
		if name := op.SymbolName(); name != nil {
			e.Global(name.Value()).Section = attr.Name
		}
		for _, in := range instructions {
			in.SetMetadata(e.Builder().MDKind(attr.Name), e.Builder().Context().Tuple())
		}
		return nil
	},
	ArgAttr: func(e *llvmir.Exporter, fn llvm.FuncOp, index int, attr ir.NamedAttr) error {
		attrs := e.Builder().Context().Attrs(lir.StringAttr(attr.Name, ""))
		e.Global(fn.SymName()).AsFunction().Attrs.SetParam(index, attrs)
		return nil
	},
}}}

func TestHooksExportADialect(t *testing.T) {
	text, _, err := exportText(`llvm.func @f(%x: i8 {toy.small}) -> i8 attributes {toy.hot, other.note} {
  %0 = "toy.count"(%x) {toy.marked} : (i8) -> i8
  "toy.split"() : () -> ()
  llvm.br ^end(%0 : i8)
^end(%r: i8):
  llvm.return %r : i8
}`, toyOptions)
	require.NoError(t, err)
	assert.Contains(t, text, `define i8 @f(i8 "toy.small" %0) section "toy.hot" {`)
	assert.Contains(t, text, "%2 = call i8 @llvm.ctpop.i8(i8 %0), !toy.marked !1\n  br label %5\n")
	assert.Contains(t, text, "%4 = phi i8 [ %2, %5 ]")
}

func TestHookErrorsAreLocated(t *testing.T) {
	_, _, err := exportText("\n"+`"toy.unknown"() : () -> ()`, toyOptions)
	require.EqualError(t, err, "in:2:1: error: no such toy")
	_, _, err = exportText(`%0 = "toy.forgetful"() : () -> i8`, toyOptions)
	require.ErrorContains(t, err, "without a value for result #0")
}
