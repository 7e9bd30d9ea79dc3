package llvmir

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// attrBuilder gathers the attributes of one set. Of two with the same kind or key, the later counts.
type attrBuilder []lir.Attr

func (b *attrBuilder) add(a lir.Attr) { *b = append(*b, a) }

func (b *attrBuilder) flag(kind lir.AttrKind, present bool) {
	if present {
		b.add(lir.Attr{Kind: kind})
	}
}

// text adds a string or a boolean under key, unless value is nil.
func (b *attrBuilder) text(key string, value ir.Attribute) {
	switch value := value.(type) {
	case *ir.StringAttr:
		b.add(lir.StringAttr(key, value.Value()))
	case *ir.IntegerAttr:
		b.add(lir.StringAttr(key, strconv.FormatBool(value.Bool())))
	}
}

func (b *attrBuilder) memory(effects llvm.MemoryEffectsAttr) {
	if effects.RecordAttr == nil {
		return
	}
	// The two enumerations have the same values.
	b.add(lir.MemoryEffects(0).
		With(lir.ArgMem, lir.ModRef(effects.ArgMem())).
		With(lir.InaccessibleMem, lir.ModRef(effects.InaccessibleMem())).
		With(lir.ErrnoMem, lir.ModRef(effects.ErrnoMem())).
		With(lir.OtherMem, lir.ModRef(effects.Other())).
		With(lir.TargetMem0, lir.ModRef(effects.TargetMem0())).
		With(lir.TargetMem1, lir.ModRef(effects.TargetMem1())).Attr())
}

// behavior is what functions and calls both say about how they run.
type behavior struct {
	memory                                                               llvm.MemoryEffectsAttr
	convergent, noUnwind, willReturn, noInline, alwaysInline, inlineHint bool
}

// behaviorView is the view of a function or a call.
type behaviorView interface {
	MemoryEffects() (llvm.MemoryEffectsAttr, bool)
	Convergent() bool
	NoUnwind() bool
	WillReturn() bool
	NoInline() bool
	AlwaysInline() bool
	InlineHint() bool
}

func behaviorOf(op behaviorView) behavior {
	memory, _ := op.MemoryEffects()
	return behavior{memory, op.Convergent(), op.NoUnwind(), op.WillReturn(), op.NoInline(), op.AlwaysInline(), op.InlineHint()}
}

func (b *attrBuilder) behavior(of behavior) {
	b.memory(of.memory)
	b.flag(lir.AttrConvergent, of.convergent)
	b.flag(lir.AttrNoUnwind, of.noUnwind)
	b.flag(lir.AttrWillReturn, of.willReturn)
	b.flag(lir.AttrNoInline, of.noInline)
	b.flag(lir.AttrAlwaysInline, of.alwaysInline)
	b.flag(lir.AttrInlineHint, of.inlineHint)
}

// exportFunctionAttrs gives f, a definition or a declaration, its function, argument and result attributes and its
// metadata. The caller sets the fields of lir.Global, the calling convention, the personality and the collector, and
// hands argument attributes of other dialects to their hooks.
func (e *Exporter) exportFunctionAttrs(op llvm.FuncOp, f *lir.Function) error {
	defined := !op.Body().Empty()
	own, err := e.functionAttrSet(op, defined)
	if err != nil {
		return err
	}
	// An intrinsic starts with attributes of its own, in a list that may be shared.
	if f.Attrs.Func != nil {
		own = e.ctx.AddAttrs(f.Attrs.Func, own.All()...)
	}
	f.Attrs.Func, f.Attrs.Params = own, slices.Clone(f.Attrs.Params)
	ignored, err := e.addSignatureAttrs(&f.Attrs, op.ArgAttrs(), op.ResAttrs(), f.NumArgs(), nil)
	if err != nil {
		return err
	}
	e.warnIf(op.Operation, ignored)
	return e.exportFunctionMetadata(op, f, defined)
}

// functionAttrSet returns the attributes of the function as a whole. Most functions share theirs with many others.
func (e *Exporter) functionAttrSet(op llvm.FuncOp, defined bool) (*lir.AttrSet, error) {
	key := append(make([]byte, 0, 256), byte(oneIf(defined)))
	const own = 1<<llvm.SlotFuncSymName | 1<<llvm.SlotFuncFunctionType | 1<<llvm.SlotFuncArgAttrs |
		1<<llvm.SlotFuncResAttrs | 1<<llvm.SlotFuncComdat
	for slot := range op.Operation.Info().Def.Attrs {
		if a := op.Operation.Slot(slot); a != nil && uint64(own)>>slot&1 == 0 {
			key = binary.LittleEndian.AppendUint32(append(key, byte(slot)), a.ID())
		}
	}
	if set, ok := e.cache.functions[string(key)]; ok {
		return set, nil
	}
	passed, err := e.passthrough(op.PassthroughAttr())
	if err != nil {
		return nil, err
	}
	// The order settles clashes as the reference does.
	b := make(attrBuilder, 0, 32)
	b.declaration(op)
	b = append(b, passed...)
	if defined {
		b.definition(op)
	}
	set := e.ctx.Attrs(b...)
	e.cache.functions[string(key)] = set
	return set, nil
}

// declaration adds what holds for a function with or without a body.
func (b *attrBuilder) declaration(op llvm.FuncOp) {
	b.behavior(behaviorOf(op))
	b.flag(lir.AttrOptimizeNone, op.OptimizeNone())
	if features, ok := op.TargetFeatures(); ok {
		names, _ := stringValues(features.Features())
		b.add(lir.StringAttr("target-features", strings.Join(names, ",")))
	}
	if op.FramePointerAttr() != nil {
		b.add(lir.StringAttr("frame-pointer", op.FramePointer().String()))
	}
	if kind := op.UwtableKind(); kind != llvm.UWTableKindNone {
		b.add(lir.Attr{Kind: lir.AttrUWTable, Int: uint64(kind)})
	}
}

// definition adds what steers the compilation of a body.
func (b *attrBuilder) definition(op llvm.FuncOp) {
	b.text("target-cpu", op.TargetCpuAttr())
	b.text("tune-cpu", op.TuneCpuAttr())
	b.text("reciprocal-estimates", op.ReciprocalEstimatesAttr())
	b.text("prefer-vector-width", op.PreferVectorWidthAttr())
	b.text("no-infs-fp-math", op.NoInfsFpMathAttr())
	b.text("no-nans-fp-math", op.NoNansFpMathAttr())
	b.text("no-signed-zeros-fp-math", op.NoSignedZerosFpMathAttr())
	b.text("denormal-fp-math", op.DenormalFpMathAttr())
	b.text("denormal-fp-math-f32", op.DenormalFpMathF32Attr())
	b.text("fp-contract", op.FpContractAttr())
	b.text("instrument-function-entry", op.InstrumentFunctionEntryAttr())
	b.text("instrument-function-exit", op.InstrumentFunctionExitAttr())
	if scale, ok := op.VscaleRange(); ok {
		b.add(lir.VScaleRange(uint32(scale.MinRange()), uint32(scale.MaxRange())))
	}
	for _, key := range [...]string{armStreamingMode(op), armZAState(op)} {
		if key != "" {
			b.add(lir.StringAttr(key, ""))
		}
	}
}

func armStreamingMode(op llvm.FuncOp) string {
	switch {
	case op.ArmStreaming():
		return "aarch64_pstate_sm_enabled"
	case op.ArmLocallyStreaming():
		return "aarch64_pstate_sm_body"
	case op.ArmStreamingCompatible():
		return "aarch64_pstate_sm_compatible"
	}
	return ""
}

func armZAState(op llvm.FuncOp) string {
	switch {
	case op.ArmNewZa():
		return "aarch64_new_za"
	case op.ArmInZa():
		return "aarch64_in_za"
	case op.ArmOutZa():
		return "aarch64_out_za"
	case op.ArmInoutZa():
		return "aarch64_inout_za"
	case op.ArmPreservesZa():
		return "aarch64_preserves_za"
	}
	return ""
}

// exportVariableAttrs gives v the attributes in target_specific_attrs.
func (e *Exporter) exportVariableAttrs(op llvm.GlobalOp, v *lir.Variable) error {
	attrs, err := parseAttrList("target_specific_attrs", op.TargetSpecificAttrs())
	v.Attrs = e.ctx.AddAttrs(v.Attrs, attrs...)
	return err
}

// passthrough returns the function attributes in list, which may be nil. The caller must not change them.
func (e *Exporter) passthrough(list ir.Attribute) ([]lir.Attr, error) {
	array, _ := list.(*ir.ArrayAttr)
	if array == nil {
		return nil, nil
	}
	if attrs, ok := e.cache.passthrough.Get(array); ok {
		return attrs, nil
	}
	attrs, err := parseAttrList("passthrough", array.Elems())
	if err != nil {
		return nil, err
	}
	for _, a := range attrs {
		if onlyForValues(a.Kind) {
			return nil, fmt.Errorf("LLVM attribute '%s' does not apply to functions", a.Kind)
		}
	}
	e.cache.passthrough.Set(array, attrs)
	return attrs, nil
}

// onlyForValues reports whether a kind without a type or a range belongs on parameters and results alone.
func onlyForValues(kind lir.AttrKind) bool {
	switch kind {
	case lir.AttrAlignment, lir.AttrAllocAlign, lir.AttrAllocatedPointer, lir.AttrCaptures, lir.AttrDeadOnReturn,
		lir.AttrDeadOnUnwind, lir.AttrDereferenceable, lir.AttrDereferenceableOrNull, lir.AttrImmArg, lir.AttrInReg,
		lir.AttrNest, lir.AttrNoAlias, lir.AttrNoExt, lir.AttrNoFPClass, lir.AttrNonNull, lir.AttrNoUndef,
		lir.AttrReadNone, lir.AttrReadOnly, lir.AttrReturned, lir.AttrSExt, lir.AttrSwiftAsync, lir.AttrSwiftError,
		lir.AttrSwiftSelf, lir.AttrWritable, lir.AttrWriteOnly, lir.AttrZExt:
		return true
	}
	return false
}

// parseAttrList converts the entries of the list with the given name. Each is a key, or an array of a key and a value.
func parseAttrList(name string, entries []ir.Attribute) ([]lir.Attr, error) {
	var attrs []lir.Attr
	for _, entry := range entries {
		var key, value string
		if s, ok := entry.(*ir.StringAttr); ok {
			key = s.Value()
		} else if array, ok := entry.(*ir.ArrayAttr); !ok || len(array.Elems()) != 2 {
			return nil, errors.New("expected '" + name + "' to contain string or array attributes")
		} else if pair, ok := stringValues(array.Elems()); ok {
			key, value = pair[0], pair[1]
		} else {
			return nil, errors.New("expected arrays within '" + name + "' to contain two strings")
		}
		a, err := parseAttr(key, value)
		if err != nil {
			return nil, err
		}
		attrs = append(attrs, a)
	}
	return attrs, nil
}

// parseAttr returns the attribute that LLVM knows by key, or else a string attribute.
func parseAttr(key, value string) (lir.Attr, error) {
	kind, known := lir.AttrKindByName(key)
	switch {
	case !known:
		return lir.StringAttr(key, value), nil
	case kind.TakesInt() && value == "":
		return lir.Attr{}, fmt.Errorf("LLVM attribute '%s' expects a value", key)
	case kind.TakesInt():
		// Go's syntax for integers is LLVM's, plus a sign and separators.
		if n, err := strconv.ParseInt(value, 0, 64); err == nil && !strings.ContainsAny(value, "+_") {
			return lir.Attr{Kind: kind, Int: uint64(n)}, nil
		}
		return lir.StringAttr(key, value), nil
	case value != "":
		return lir.Attr{}, fmt.Errorf("LLVM attribute '%s' does not expect a value, found '%s'", key, value)
	case kind.TakesType(), kind == lir.AttrRange, kind == lir.AttrInitializes:
		return lir.Attr{}, fmt.Errorf("LLVM attribute '%s' applies only to parameters and results", key)
	}
	return lir.Attr{Kind: kind}, nil
}

// stringValues returns the values of attrs, if all are strings.
func stringValues(attrs []ir.Attribute) ([]string, bool) {
	values := make([]string, len(attrs))
	for i, a := range attrs {
		s, ok := a.(*ir.StringAttr)
		if !ok {
			return nil, false
		}
		values[i] = s.Value()
	}
	return values, true
}
