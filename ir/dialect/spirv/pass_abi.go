package spirv

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// An abiLowering turns the ABI attributes of one module into variables, entry points and execution modes.
type abiLowering struct {
	*ir.Builder
	target  *target
	symbols *ir.SymbolTable
	layouts layouts
}

func lowerABI(module *ir.Operation) error {
	l := &abiLowering{ir.NewBuilder(module.Context()), targetOf(module), ir.NewSymbolTable(module), layouts{}}
	if l.target == nil {
		return module.Errorf("missing SPIR-V target env attribute")
	}
	var entries []*ir.Operation
	for op := range module.Region(0).Ops() {
		var err error
		switch KindOf(op) {
		case KindFunc:
			if err = l.lowerArguments(FuncOp{op}); op.Attr(EntryPointABIName) != nil {
				entries = append(entries, op)
			}
		case KindGraphARM:
			err = l.lowerGraph(GraphARMOp{op})
		}
		if err != nil {
			return err
		}
	}
	for _, function := range entries {
		if err := l.declareEntryPoint(function); err != nil {
			return err
		}
	}
	return nil
}

// bindingAt returns the binding in entry i of the attributes of a function's arguments or results, or nil.
func bindingAt(attrs []ir.Attribute, i int) *InterfaceVarABIAttr {
	if i >= len(attrs) {
		return nil
	}
	binding, _ := attrs[i].(*ir.DictAttr).Get(InterfaceVarABIName).(*InterfaceVarABIAttr)
	return binding
}

func hasBindings(attrs []ir.Attribute) bool {
	return slices.ContainsFunc(attrs, func(a ir.Attribute) bool { return a.(*ir.DictAttr).Get(InterfaceVarABIName) != nil })
}

// notLowered starts with the words of MLIR's conversions, which scripts match.
func notLowered(op *ir.Operation, format string, args ...any) error {
	return op.PlainErrorf("failed to legalize operation '%s': %s", op.Name(), fmt.Sprintf(format, args...))
}

// lowerArguments replaces the arguments of an entry point by global variables.
func (l *abiLowering) lowerArguments(f FuncOp) error {
	op := f.Operation
	switch {
	case !hasBindings(f.ArgAttrs()):
		return nil
	case op.Attr(EntryPointABIName) == nil || f.Body().Empty():
		return notLowered(op, "its arguments have bindings, but it is no entry point with a body")
	}
	entry := f.Body().Entry()
	start := entry.First()
	for i, arg := range entry.Args() {
		binding := bindingAt(f.ArgAttrs(), i)
		if binding == nil {
			return notLowered(op, "argument %d has no '%s'", i, InterfaceVarABIName)
		}
		pointer, err := l.variableType(arg.Type(), binding.abi)
		if err != nil {
			return notLowered(op, "argument %d: %v", i, err)
		}
		variable, err := l.declareVariable(op, "arg", i, pointer, binding.abi)
		if err != nil {
			return err
		}
		l.Before(start)
		value := BuildAddressOf(l.Builder, op.Loc(), pointer, variable).Operation.Result(0)
		switch t := arg.Type(); {
		case !ir.Is[*PointerType](t):
			zero := BuildConstant(l.Builder, op.Loc(), l.Context().Int(32), l.Context().I32(0)).Operation.Result(0)
			member := BuildAccessChain(l.Builder, op.Loc(), NewPointerType(t, pointer.storage), value, []*ir.Value{zero})
			value = BuildLoad(l.Builder, op.Loc(), t, member.ComponentPtr()).Value()
		case t != pointer && arg.HasUses():
			value = BuildBitcast(l.Builder, arg.Loc(), t, value).Result()
		}
		arg.ReplaceAllUsesWith(value)
	}
	for i := range slices.Backward(entry.Args()) {
		entry.RemoveArg(i)
	}
	f.SetFunctionType(l.Context().Function(nil, signatureOf(op).Results()))
	op.SetSlot(SlotFuncArgAttrs, nil)
	return nil
}

// variableType returns the type of the variable that stands for an argument. A number or vector is wrapped in a structure.
func (l *abiLowering) variableType(t ir.Type, abi InterfaceVarABI) (*PointerType, error) {
	if IsScalar(t) || IsVector(t) {
		if !abi.HasStorageClass {
			return nil, errors.New("the binding of a value needs a storage class")
		}
		t = NewPointerType(NewStructType(l.Context(), StructBody{Members: []ir.Type{t}}), abi.StorageClass)
	}
	switch pointeeOrNil(t).(type) {
	case *SampledImageType, *ImageType:
		return t.(*PointerType), nil
	case *StructType:
		laidOut, err := l.layouts.of(pointeeOrNil(t))
		if err != nil {
			return nil, err
		}
		return NewPointerType(laidOut.typ, t.(*PointerType).storage), nil
	}
	return nil, fmt.Errorf("'%s' is no scalar, vector, or pointer to a structure or an image", t)
}

// declareVariable puts the variable for argument or result i of a function before that.
func (l *abiLowering) declareVariable(function *ir.Operation, role string, i int, t *PointerType, abi InterfaceVarABI) (*ir.SymbolRefAttr, error) {
	l.Before(function)
	name := fmt.Sprintf("%s_%s_%d", function.SymbolName().Value(), role, i)
	v := BuildGlobalVariable(l.Builder, function.Loc(), t, name)
	v.SetDescriptorSet(int64(abi.DescriptorSet))
	v.SetBinding(int64(abi.Binding))
	if !l.symbols.Add(v.Operation) {
		v.Operation.Erase()
		return nil, notLowered(function, "the name '%s' for its variable is taken", name)
	}
	return l.Context().SymbolRef(name), nil
}

// lowerGraph declares a graph's entry point, with a variable for each argument and result. The graph keeps its signature.
func (l *abiLowering) lowerGraph(g GraphARMOp) error {
	op := g.Operation
	switch {
	case !hasBindings(g.ArgAttrs()) && !hasBindings(g.ResAttrs()):
		return nil
	case !g.EntryPoint():
		return notLowered(op, "it has bindings, but is no entry point")
	}
	var variables []ir.Attribute
	for _, side := range []struct {
		role  string
		slot  int
		attrs []ir.Attribute
		types []ir.Type
	}{
		{"arg", SlotGraphARMArgAttrs, g.ArgAttrs(), signatureOf(op).Inputs()},
		{"res", SlotGraphARMResAttrs, g.ResAttrs(), signatureOf(op).Results()},
	} {
		for i, t := range side.types {
			binding := bindingAt(side.attrs, i)
			if binding == nil {
				return notLowered(op, "%s %d has no '%s'", side.role, i, InterfaceVarABIName)
			}
			storage := StorageClassUniformConstant
			if binding.abi.HasStorageClass {
				storage = binding.abi.StorageClass
			}
			variable, err := l.declareVariable(op, side.role, i, NewPointerType(t, storage), binding.abi)
			if err != nil {
				return err
			}
			variables = append(variables, variable)
		}
		op.SetSlot(side.slot, withoutBindings(l.Context(), side.attrs))
	}
	BuildGraphEntryPointARM(l.Builder, op.Loc(), l.Context().SymbolRef(g.SymName()), variables)
	return nil
}

// withoutBindings returns the attributes of arguments or results without their bindings, or nil if that leaves none.
func withoutBindings(c *ir.Context, attrs []ir.Attribute) ir.Attribute {
	kept, total := make([]ir.Attribute, len(attrs)), 0
	for i, a := range attrs {
		dict := c.Dict(append(slices.Clip(a.(*ir.DictAttr).Entries()), ir.NamedAttr{Name: InterfaceVarABIName})...)
		kept[i], total = dict, total+dict.Len()
	}
	if total == 0 {
		return nil
	}
	return c.Array(kept...)
}

// declareEntryPoint ends the module with an entry point, and with those of its execution modes that the target admits. The
// other modes stay in the function's attribute.
func (l *abiLowering) declareEntryPoint(function *ir.Operation) error {
	model := ExecutionModelGLCompute
	switch kind, ok := firstOffered(l.target.declared.capabilities, []Capability{CapabilityKernel, CapabilityShader}); {
	case !ok:
		return function.PlainErrorf("cannot select an execution model: '%s' names neither Shader nor Kernel", TargetEnvName)
	case kind == CapabilityKernel:
		model = ExecutionModelKernel
	}
	c, name := l.Context(), l.Context().SymbolRef(function.SymbolName().Value())
	l.AtEnd(function.Block())
	BuildEntryPoint(l.Builder, function.Loc(), model, name, l.interfaceOf(function))

	abi := function.Attr(EntryPointABIName).(*ir.RecordAttr)
	var left [3]ir.Attribute
	for i, mode := range [...]ExecutionMode{ExecutionModeLocalSize, ExecutionModeSubgroupSize, ExecutionModeSignedZeroInfNanPreserve} {
		if abi.Param(i) == nil || !l.admits(mode) {
			left[i] = abi.Param(i)
			continue
		}
		var values []ir.Attribute
		switch param := abi.Param(i).(type) {
		case *ir.DenseArrayAttr:
			for j := range param.Len() {
				values = append(values, c.I32(int32(param.Int64(j))))
			}
		case *ir.IntegerAttr:
			values = append(values, c.I32(int32(param.Int64())))
		}
		BuildExecutionMode(l.Builder, function.Loc(), name, mode, values)
	}
	if function.SetAttr(EntryPointABIName, nil); left != [3]ir.Attribute{} {
		function.SetAttr(EntryPointABIName, NewEntryPointABIAttr(c, left[0], left[1], left[2]))
	}
	return nil
}

func (l *abiLowering) admits(mode ExecutionMode) bool {
	needs := mode.Availability()
	if needs == nil || len(needs.Capabilities) == 0 {
		return true
	}
	_, ok := firstOffered(needs.Capabilities, l.target.capabilities)
	return ok
}

// interfaceOf returns the variables that an entry point must list: those that it or its callees use, and before version 1.4
// only the inputs and outputs among them.
func (l *abiLowering) interfaceOf(function *ir.Operation) (variables []ir.Attribute) {
	seen := map[*ir.Operation]bool{function: true, nil: true}
	for pending := []*ir.Operation{function}; len(pending) > 0; pending = pending[1:] {
		for op := range pending[0].PostOrder() {
			var ref *ir.SymbolRefAttr
			switch KindOf(op) {
			case KindAddressOf:
				ref = AddressOfOp{op}.Variable()
			case KindFunctionCall:
				ref = FunctionCallOp{op}.Callee()
			default:
				continue
			}
			symbol := l.symbols.Lookup(ref.Root())
			switch {
			case seen[symbol]:
			case KindOf(op) == KindFunctionCall:
				pending = append(pending, symbol)
			case l.isInterface(op.Result(0).Type()):
				variables = append(variables, ref)
			}
			seen[symbol] = true
		}
	}
	return variables
}

func (l *abiLowering) isInterface(variable ir.Type) bool {
	p, ok := variable.(*PointerType)
	return l.target.declared.version >= VersionV1_4 || ok && (p.storage == StorageClassInput || p.storage == StorageClassOutput)
}
