package llvm

import "github.com/goir-dev/goir/ir"

// moduleSymbol returns what ref names in the module around op, or nil.
func moduleSymbol(op *ir.Operation, ref *ir.SymbolRefAttr, tables *ir.SymbolTables) *ir.Operation {
	return tables.LookupIn(enclosingModule(op), ref)
}

func verifyAddressOf(op *ir.Operation, tables *ir.SymbolTables) error {
	name := AddressOfOp{op}.GlobalName()
	var space uint32
	switch symbol := moduleSymbol(op, name, tables); KindOf(symbol) {
	case KindFunc, KindIFunc:
		return nil
	case KindGlobal:
		space = uint32(GlobalOp{symbol}.AddrSpace())
	case KindAlias:
		space = AliasOp{symbol}.AddrSpace()
	default:
		return op.Errorf("must reference a global, an alias, a function or an ifunc, and %s is none", name)
	}
	if op.Result(0).Type().(*PointerType).addressSpace != space {
		return op.Errorf("must return a pointer into address space %d, where %s is", space, name)
	}
	return nil
}

func verifyDSOLocalEquivalent(op *ir.Operation, tables *ir.SymbolTables) error {
	switch symbol := moduleSymbol(op, DSOLocalEquivalentOp{op}.FunctionName(), tables); KindOf(symbol) {
	case KindFunc:
		if (FuncOp{symbol}).Linkage() == LinkageExternWeak {
			return op.Errorf("target function with 'extern_weak' linkage not allowed")
		}
	case KindAlias:
		for inner := range symbol.PreOrder() {
			if KindOf(inner) == KindAddressOf && KindOf(moduleSymbol(inner, AddressOfOp{inner}.GlobalName(), tables)) == KindGlobal {
				return op.Errorf("must reference an alias to a function")
			}
		}
	default:
		return op.Errorf("must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'")
	}
	return nil
}

func verifyResolver(op *ir.Operation, tables *ir.SymbolTables) error {
	ifunc := IFuncOp{op}
	symbol, followed := moduleSymbol(op, ifunc.Resolver(), tables), map[*ir.Operation]bool{}
	for KindOf(symbol) == KindAlias && !followed[symbol] {
		address := AliasOp{symbol}.Aliasee().DefiningOp()
		if KindOf(address) != KindAddressOf {
			return nil // a computed address, which only LLVM can judge
		}
		followed[symbol] = true
		symbol = moduleSymbol(address, AddressOfOp{address}.GlobalName(), tables)
	}
	pointer, isPointer := ifunc.ResolverType().(*PointerType)
	switch resolver := (FuncOp{symbol}); {
	case KindOf(symbol) != KindFunc:
		return op.Errorf("must have a function resolver")
	case resolver.IsExternal() || resolver.Linkage() == LinkageAvailableExternally:
		return op.Errorf("resolver must be a definition")
	case !ir.Is[*PointerType](resolver.Signature().Result()):
		return op.Errorf("resolver must return a pointer")
	case !isPointer || int64(pointer.addressSpace) != ifunc.AddressSpace():
		return op.Errorf("resolver has incorrect type")
	}
	return nil
}

// verifyInModule refuses an operation whose references could never be resolved.
func verifyInModule(op *ir.Operation) error {
	if op.Parent() == nil {
		return op.Errorf("must be inside a module")
	}
	return nil
}

func verifyBlockAddress(op *ir.Operation, tables *ir.SymbolTables) error {
	address := BlockAddressOp{op}.BlockAddr()
	f := moduleSymbol(op, address.Function(), tables)
	if KindOf(f) != KindFunc {
		return op.Errorf("must reference a function defined by 'llvm.func'")
	}
	blockTag := op.Info().Dialect().OpAt(int(KindBlockTag))
	for inner := range f.PreOrder() {
		if inner.Info() == blockTag && (BlockTagOp{inner}).Tag() == address.Tag() {
			return nil
		}
	}
	return op.Errorf("expects an existing block label target in the referenced function")
}

// structors returns the lists of an llvm.mlir.global_ctors or llvm.mlir.global_dtors.
func structors(op *ir.Operation) (functions, priorities, data []ir.Attribute) {
	if ctors := (GlobalCtorsOp{op}); KindOf(op) == KindGlobalCtors {
		return ctors.Ctors(), ctors.Priorities(), ctors.Data()
	}
	dtors := GlobalDtorsOp{op}
	return dtors.Dtors(), dtors.Priorities(), dtors.Data()
}

func verifyStructors(op *ir.Operation) error {
	functions, priorities, data := structors(op)
	for _, a := range data {
		if ref, ok := a.(*ir.SymbolRefAttr); (!ok || !ref.IsFlat()) && !isRecord(a, ZeroAttrDef) {
			return op.PlainErrorf("data element must be symbol or #llvm.zero")
		}
	}
	if len(priorities) != len(functions) || len(data) != len(functions) {
		return op.Errorf("needs one priority and one data element for each of its %d functions", len(functions))
	}
	return nil
}

func verifyStructorFunctions(op *ir.Operation, tables *ir.SymbolTables) error {
	functions, _, _ := structors(op)
	for _, a := range functions {
		ref := a.(*ir.SymbolRefAttr)
		switch f := tables.Lookup(op, ref); {
		case KindOf(f) != KindFunc:
			return op.Errorf("'%s' does not reference a valid LLVM function", ref.Root())
		case FuncOp{f}.IsExternal():
			return op.Errorf("'%s' does not have a definition", ref.Root())
		}
	}
	return nil
}
