package llvmconv

import (
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// PrintString puts text and a zero byte in a global, whose name starts with stem, and passes that to the function printer.
func (r *Rewriter) PrintString(stem, printer, text string) {
	module := r.Module(stem)
	if module == nil {
		return
	}
	data, byteType := append([]byte(text), 0), r.Context().Int(8)
	name, array := r.unusedName(module, stem), llvm.NewArrayType(byteType, uint64(len(data)))
	r.Define(module, func() *ir.Operation {
		global := llvm.BuildGlobal(r.B, r.Loc, array, name, llvm.LinkagePrivate)
		global.SetConstant(true)
		global.SetValue(ir.NewDense(ir.NewTensorType([]int64{int64(len(data))}, byteType, nil), data))
		return global.Operation
	})
	address := llvm.BuildAddressOf(r.B, r.Loc, r.Pointer(), r.Context().SymbolRef(name)).Res()
	r.CallRuntime(printer, nil, r.ConstantGEP(address, array, 0))
}

// A nameFamily is the symbols of a module that are numbered after one stem.
type nameFamily struct {
	module *ir.Operation
	stem   string
}

// unusedName returns stem or, if that is taken, the next of stem_0, stem_1 and so on that is not.
func (r *Rewriter) unusedName(module *ir.Operation, stem string) string {
	if r.suffixes == nil {
		r.suffixes = map[nameFamily]int{}
	}
	name, family := stem, nameFamily{module, stem}
	for r.Lookup(module, name) != nil {
		name = stem + "_" + strconv.Itoa(r.suffixes[family])
		r.suffixes[family]++
	}
	return name
}
