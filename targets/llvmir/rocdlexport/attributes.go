package rocdlexport

import (
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// The keys of the function attributes that a kernel has by default.
const (
	flatSizeKey    = "amdgpu-flat-work-group-size"
	uniformSizeKey = "uniform-work-group-size"
)

// exportAttr applies an attribute. One that the dialect does not define is a note for other tools.
func exportAttr(e *llvmir.Exporter, op *ir.Operation, attr ir.NamedAttr, instructions []*lir.Instruction) error {
	switch attr.Name {
	case rocdl.IgnoreDenormalModeAttrName:
		mark(e, instructions, "amdgpu.ignore.denormal.mode")
	case rocdl.LastUseAttrName:
		mark(e, instructions, "amdgpu.last.use")
	case rocdl.NoFineGrainedMemoryAttrName:
		mark(e, instructions, "amdgpu.no.fine.grained.memory")
	case rocdl.NoRemoteMemoryAttrName:
		mark(e, instructions, "amdgpu.no.remote.memory")
	case rocdl.KernelAttrName, rocdl.FlatWorkGroupSizeAttrName, rocdl.MaxFlatWorkGroupSizeAttrName,
		rocdl.ReqdWorkGroupSizeAttrName, rocdl.UniformWorkGroupSizeAttrName, rocdl.UnsafeFPAtomicsAttrName,
		rocdl.WavesPerEUAttrName:
		if llvm.KindOf(op) != llvm.KindFunc {
			return op.Errorf("%s is only supported on `llvm.func` operations", attr.Name)
		}
		f := function{e.Global(llvm.FuncOp{Operation: op}.SymName()).AsFunction(), e.Builder().Context()}
		if wanted := f.apply(attr); wanted != "" {
			return op.Errorf("%s must be %s", attr.Name, wanted)
		}
	}
	return nil
}

// mark attaches the empty node to instructions.
func mark(e *llvmir.Exporter, instructions []*lir.Instruction, kind string) {
	b := e.Builder()
	for _, in := range instructions {
		in.SetMetadata(b.MDKind(kind), b.Context().Tuple())
	}
}

// A function is an exported function that is being given its attributes.
type function struct {
	*lir.Function
	ctx *lir.Context
}

// apply gives the function an attribute. If the value is of the wrong kind, it says what is wanted instead.
func (f function) apply(attr ir.NamedAttr) (wanted string) {
	switch attr.Name {
	case rocdl.KernelAttrName:
		f.Conv = lir.AMDGPUKernel
		f.setDefault(flatSizeKey, "1,256")
		f.setDefault(uniformSizeKey, "true")
	case rocdl.FlatWorkGroupSizeAttrName:
		text, ok := attr.Value.(*ir.StringAttr)
		if !ok {
			return "a string"
		}
		f.set(flatSizeKey, text.Value())
	case rocdl.MaxFlatWorkGroupSizeAttrName:
		return f.setInt(flatSizeKey, "1,", attr.Value)
	case rocdl.WavesPerEUAttrName:
		return f.setInt("amdgpu-waves-per-eu", "", attr.Value)
	case rocdl.UniformWorkGroupSizeAttrName:
		return f.setBool(uniformSizeKey, attr.Value)
	case rocdl.UnsafeFPAtomicsAttrName:
		return f.setBool("amdgpu-unsafe-fp-atomics", attr.Value)
	case rocdl.ReqdWorkGroupSizeAttrName:
		return f.setRequiredSize(attr.Value)
	}
	return ""
}

func (f function) set(key, value string) {
	f.Attrs.Func = f.ctx.AddAttrs(f.Attrs.Func, lir.StringAttr(key, value))
}

func (f function) setDefault(key, value string) {
	if _, ok := f.Attrs.Func.GetString(key); !ok {
		f.set(key, value)
	}
}

func (f function) setInt(key, prefix string, value ir.Attribute) (wanted string) {
	n, ok := value.(*ir.IntegerAttr)
	if !ok {
		return "an integer"
	}
	f.set(key, prefix+strconv.FormatInt(n.Value().Int64(), 10))
	return ""
}

func (f function) setBool(key string, value ir.Attribute) (wanted string) {
	n, ok := value.(*ir.IntegerAttr)
	if !ok || !ir.IsSignlessInt(n.Type(), 1) {
		return "a boolean"
	}
	f.set(key, strconv.FormatBool(!n.Value().IsZero()))
	return ""
}

func (f function) setRequiredSize(value ir.Attribute) (wanted string) {
	sizes, ok := value.(*ir.DenseArrayAttr)
	if !ok || !ir.IsSignlessInt(sizes.Elem(), 32) {
		return "a dense i32 array attribute"
	}
	operands := make([]lir.Metadata, sizes.Len())
	for i := range operands {
		operands[i] = lir.ValueMetadata(f.ctx.Int64(f.ctx.IntType(32), sizes.Int64(i)))
	}
	f.SetMetadata(f.ctx.MDKind("reqd_work_group_size"), f.ctx.Tuple(operands...))
	return ""
}
