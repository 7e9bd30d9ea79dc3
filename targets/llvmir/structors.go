package llvmir

import (
	"errors"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A structorList is the variable that lists the module's constructors, or its destructors.
type structorList struct {
	name    string
	entries []*lir.Constant
}

// exportStructors adds llvm.global_ctors and llvm.global_dtors. The one that was added to last comes last.
func (e *Exporter) exportStructors() error {
	ctors, dtors := &structorList{name: "llvm.global_ctors"}, &structorList{name: "llvm.global_dtors"}
	var used []*structorList
	for _, t := range e.top {
		op := t.op
		var list *structorList
		var err error
		switch t.kind {
		case llvm.KindGlobalCtors:
			view := llvm.GlobalCtorsOp{Operation: op}
			list, err = ctors, e.addStructors(op, ctors, view.Ctors(), view.Priorities(), view.Data())
		case llvm.KindGlobalDtors:
			view := llvm.GlobalDtorsOp{Operation: op}
			list, err = dtors, e.addStructors(op, dtors, view.Dtors(), view.Priorities(), view.Data())
		default:
			continue
		}
		if err == nil && e.Global(list.name) != nil {
			err = errors.New("the module also has a global named " + list.name)
		}
		if err != nil {
			return locate(op, err)
		}
		used = append(slices.DeleteFunc(used, func(other *structorList) bool { return other == list }), list)
	}
	for _, list := range used {
		t := e.ctx.ArrayType(e.structorType(), uint64(len(list.entries)))
		v := e.module.NewVariable(list.name, t, e.module.Layout.GlobalsAddrSpace)
		v.Linkage, v.Init = lir.Appending, e.ctx.Aggregate(t, list.entries)
	}
	return nil
}

func (e *Exporter) structorType() *lir.Type {
	function := e.ctx.PointerType(e.module.Layout.ProgramAddrSpace)
	return e.ctx.StructType([]*lir.Type{e.ctx.IntType(32), function, e.ctx.PointerType(0)}, false)
}

// addStructors leaves the data of each entry null, as mlir-translate does, unless the module was imported losslessly.
func (e *Exporter) addStructors(op *ir.Operation, list *structorList, functions, priorities, data []ir.Attribute) error {
	null := llvm.NewZeroAttr(op.Context())
	if !e.isLossless() && slices.ContainsFunc(data, func(a ir.Attribute) bool { return a != null }) {
		e.warnf(op, "the data of the entries of %s is not exported", list.name)
	}
	t := e.structorType()
	for i := range min(len(functions), len(priorities)) {
		fields := []ir.Attribute{priorities[i], functions[i], null}
		if e.isLossless() && i < len(data) {
			fields[2] = data[i]
		}
		entry, err := e.aggregate(fields, t)
		if err != nil {
			return err
		}
		list.entries = append(list.entries, entry)
	}
	return nil
}
