package llvmir

import (
	"errors"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// globalSlots says where an operation has the attributes that all globals have.
type globalSlots struct{ name, typ, linkage, visibility, unnamedAddr, dsoLocal int }

var (
	variableSlots = globalSlots{
		llvm.SlotGlobalSymName, llvm.SlotGlobalGlobalType, llvm.SlotGlobalLinkage,
		llvm.SlotGlobalVisibility, llvm.SlotGlobalUnnamedAddr, llvm.SlotGlobalDsoLocal,
	}
	functionSlots = globalSlots{
		llvm.SlotFuncSymName, llvm.SlotFuncFunctionType, llvm.SlotFuncLinkage,
		llvm.SlotFuncVisibility, llvm.SlotFuncUnnamedAddr, llvm.SlotFuncDsoLocal,
	}
	aliasSlots = globalSlots{
		llvm.SlotAliasSymName, llvm.SlotAliasAliasType, llvm.SlotAliasLinkage,
		llvm.SlotAliasVisibility, llvm.SlotAliasUnnamedAddr, llvm.SlotAliasDsoLocal,
	}
	ifuncSlots = globalSlots{
		llvm.SlotIFuncSymName, llvm.SlotIFuncIFuncType, llvm.SlotIFuncLinkage,
		llvm.SlotIFuncVisibility, llvm.SlotIFuncUnnamedAddr, llvm.SlotIFuncDsoLocal,
	}
)

// beginGlobal starts the operation for the global at hand. The dialect numbers the enums as lir does.
func (im *Importer) beginGlobal(kind llvm.Kind, slots *globalSlots) *ir.OpState {
	s, g := &im.state, im.global
	s.Reset(im.info(kind), im.moduleLoc)
	s.SetSlot(slots.name, im.symbol(g).Path()[0])
	s.SetSlot(slots.typ, im.typeAttr(g.ValueType()))
	im.setEnum(s, slots.linkage, uint64(g.Linkage))
	im.setEnum(s, slots.visibility, uint64(g.Visibility))
	if g.UnnamedAddr != lir.SignificantAddr {
		im.setEnum(s, slots.unnamedAddr, uint64(g.UnnamedAddr))
	}
	im.setUnit(s, slots.dsoLocal, g.DSOLocal || g.IsImplicitlyDSOLocal())
	return s
}

// setPlacement sets what says where the function or variable at hand goes in an object file.
func (im *Importer) setPlacement(s *ir.OpState, alignment, section, comdat int) {
	g := im.global
	im.setAlignment(s, alignment, g.Align)
	im.setString(s, section, g.Section)
	if g.Comdat != nil {
		s.SetSlot(comdat, im.comdats[g.Comdat])
	}
}

func (im *Importer) finishGlobal() *ir.Operation {
	im.fail(im.globalAttrs(&im.state, im.global))
	return im.builder.Create(&im.state)
}

// importVariable also returns the value of v, if that needs an initializer region.
func (im *Importer) importVariable(v *lir.Variable) (*ir.Operation, *lir.Constant) {
	if im.beginStructors(v) {
		return im.builder.Create(&im.state), nil
	}
	s, rest := im.beginGlobal(llvm.KindGlobal, &variableSlots), v.Init
	if rest != nil {
		if value := im.constantAttr(rest); value != nil {
			s.SetSlot(llvm.SlotGlobalValue, value)
			rest = nil
		}
	}
	im.setUnit(s, llvm.SlotGlobalConstant, v.IsConstant)
	im.setUnit(s, llvm.SlotGlobalThreadLocal, v.ThreadLocal != lir.NotThreadLocal)
	if v.ExternallyInitialized {
		if im.options.Lossless || im.couldFoldInitializer(v) {
			s.SetSlot(llvm.SlotGlobalExternallyInitialized, im.ctx.Unit())
		} else {
			im.dropped(nil, "externally_initialized")
		}
	}
	im.setEnum(s, llvm.SlotGlobalAddrSpace, uint64(v.AddrSpace()))
	im.setPlacement(s, llvm.SlotGlobalAlignment, llvm.SlotGlobalSection, llvm.SlotGlobalComdat)
	im.variableDebugInfo(s, v)
	return im.finishGlobal(), rest
}

// couldFoldInitializer reports whether an optimizer of this module could rely on the initial value of v. If not, other
// modules may change it before any code here runs, and externally_initialized, which mlir-translate drops, adds little.
func (im *Importer) couldFoldInitializer(v *lir.Variable) bool {
	return v.IsConstant || v.Linkage != lir.External || im.module.Lookup("llvm.global_ctors") != nil
}

// beginStructors starts an llvm.mlir.global_ctors or global_dtors, if v is such a list. One that these operations cannot
// hold stays a variable.
func (im *Importer) beginStructors(v *lir.Variable) bool {
	kind := llvm.KindGlobalCtors
	if v.Name() == "llvm.global_dtors" {
		kind = llvm.KindGlobalDtors
	} else if v.Name() != "llvm.global_ctors" {
		return false
	}
	if v.Linkage != lir.Appending || v.Init == nil || uint64(len(v.Init.Operands())) != v.ValueType().Len() {
		return false
	}
	var functions, priorities, data []ir.Attribute
	for _, entry := range v.Init.Operands() {
		fields := entry.Operands()
		if len(fields) != 3 || fields[0].Kind() != lir.ConstInt || fields[1].Global().AsFunction() == nil {
			return false
		}
		switch {
		case !fields[1].Global().AsFunction().HasBody(): // the operation takes only definitions
			return false
		case fields[2].Global() != nil:
			data = append(data, im.symbol(fields[2].Global()))
		case fields[2].IsZero():
			data = append(data, llvm.NewZeroAttr(im.ctx))
		default:
			return false
		}
		functions = append(functions, im.symbol(fields[1].Global()))
		priorities = append(priorities, im.ctx.I32(int32(fields[0].Int().Uint64())))
	}
	s := &im.state
	s.Reset(im.info(kind), im.moduleLoc)
	s.Slots = append(s.Slots, im.ctx.Array(functions...), im.ctx.Array(priorities...), im.ctx.Array(data...))
	return true
}

func (im *Importer) importAlias(a *lir.Alias) *ir.Operation {
	s := im.beginGlobal(llvm.KindAlias, &aliasSlots)
	im.setUnit(s, llvm.SlotAliasThreadLocal, a.ThreadLocal != lir.NotThreadLocal)
	return im.finishGlobal()
}

func (im *Importer) importIFunc(a *lir.Alias) *ir.Operation {
	s := im.beginGlobal(llvm.KindIFunc, &ifuncSlots)
	im.setSymbol(s, llvm.SlotIFuncResolver, a.Target, "the resolver of an ifunc")
	s.SetSlot(llvm.SlotIFuncResolverType, im.typeAttr(a.Target.Type()))
	s.SetSlot(llvm.SlotIFuncAddressSpace, im.ctx.I32(int32(a.AddrSpace())))
	return im.finishGlobal()
}

func (im *Importer) declareFunction(f *lir.Function) *ir.Operation {
	loc := im.functionLocation(f)
	s := im.beginGlobal(llvm.KindFunc, &functionSlots)
	s.Loc = loc
	im.setConvention(s, llvm.SlotFuncCConv, f.Conv)
	im.setString(s, llvm.SlotFuncGarbageCollector, f.GC)
	im.setPlacement(s, llvm.SlotFuncAlignment, llvm.SlotFuncSection, llvm.SlotFuncComdat)
	if f.AddrSpace() != im.module.Layout.ProgramAddrSpace {
		s.SetAttr(keptAddrSpace, im.ctx.I32(int32(f.AddrSpace())))
	}
	if f.Personality != nil {
		im.setSymbol(s, llvm.SlotFuncPersonality, f.Personality, "the personality of a function")
	}
	return im.finishGlobal()
}

// setSymbol sets a slot to the global whose address k is. The dialect has no place for any other constant there.
func (im *Importer) setSymbol(s *ir.OpState, slot int, k *lir.Constant, what string) {
	if k.Global() == nil {
		im.fail(errors.New(what + " must be a global in the llvm dialect, not another constant"))
		return
	}
	s.SetSlot(slot, im.symbol(k.Global()))
}
