package llvmir

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

func (e *Exporter) lookupIntrinsic(name string) (lir.Intrinsic, error) {
	id, ok := e.intrinsics[name]
	if !ok {
		if id, ok = lir.LookupIntrinsic(name); !ok {
			return 0, fmt.Errorf("could not find LLVM intrinsic: %q", name)
		}
		e.intrinsics[name] = id
	}
	return id, nil
}

// CallIntrinsic calls the version of an intrinsic, such as "llvm.ctpop", that suits the arguments and the result type,
// which may be void.
func (e *Exporter) CallIntrinsic(name string, result *lir.Type, args ...lir.Value) (*lir.Instruction, error) {
	id, err := e.lookupIntrinsic(name)
	if err != nil {
		return nil, err
	}
	t := e.signature(result, args)
	if id.IsVariadic() && len(args) >= id.NumParams() {
		t = e.ctx.FuncType(result, t.Members()[:id.NumParams()], true)
	}
	overloads, ok := id.Match(e.ctx, t)
	if !ok {
		return nil, fmt.Errorf("intrinsic %v has no version of type '%s'", id, lltext.TypeString(t))
	}
	return e.builder.CallIntrinsic(id, overloads, args...)
}

func (e *Exporter) namedIntrinsic(op llvm.CallIntrinsicOp, operands []lir.Value, result *lir.Type) (lir.Value, error) {
	e.builder.FastMath = fastMath(op.FastmathFlags())
	args := operands[:len(op.Args())]
	if kept := op.Operation.Discardable().Get(keptMetadataArgs); kept != nil {
		if err := e.restoreMetadataArgs(args, kept); err != nil {
			return nil, keptError(ir.NamedAttr{Name: keptMetadataArgs}, err)
		}
	}
	in, err := e.CallIntrinsic(op.Intrin(), result, args...)
	if err != nil {
		return nil, err
	}
	if err := e.addBundles(op, in); err != nil {
		return nil, err
	}
	return in, e.exportCallAttrs(op.Operation, llvm.KindCallIntrinsic, in)
}

// restoreMetadataArgs puts the arguments that are metadata in the place of those that stand in for them.
func (e *Exporter) restoreMetadataArgs(args []lir.Value, kept ir.Attribute) error {
	return eachPair(kept, func(place string, value ir.Attribute) error {
		i, _ := strconv.Atoi(strings.TrimPrefix(place, "arg"))
		if i < 0 || i >= len(args) || place != placeName(i) {
			return fmt.Errorf("there is no '%s'", place)
		}
		md, err := restoreAs[lir.Metadata](e, value)
		args[i] = e.ctx.MetadataValue(md)
		return err
	})
}

// ExportIntrinsic exports an operation of another dialect as the call that a regular entry of its table describes, and
// records the result.
func (e *Exporter) ExportIntrinsic(op *ir.Operation, entry *llvm.Intrinsic) error {
	result := e.ctx.VoidType()
	if op.NumResults() > 0 {
		var err error
		if result, err = e.Type(op.Result(0).Type()); err != nil {
			return err
		}
	}
	e.operands = e.operands[:0]
	for _, v := range op.Operands().All() {
		e.operands = append(e.operands, e.Value(v))
	}
	call, err := e.regularIntrinsic(op, llvm.KindNone, entry, e.operands, result)
	e.builder.FastMath = 0
	if err == nil && op.NumResults() > 0 {
		e.SetValue(op.Result(0), call)
	}
	return err
}

// regularIntrinsic exports an operation from its entry in the dialect's table.
func (e *Exporter) regularIntrinsic(
	op *ir.Operation, kind llvm.Kind, entry *llvm.Intrinsic, operands []lir.Value, result *lir.Type,
) (lir.Value, error) {
	if kind == llvm.KindAssume {
		operands = operands[:1] // The rest are bundles.
	}
	args, err := e.withImmediates(op, entry, operands)
	if err != nil {
		return nil, err
	}
	f, err := e.declareIntrinsic(entry, args, result)
	if err != nil {
		return nil, err
	}
	if err := checkArgs(f.ValueType(), args); err != nil {
		return nil, err
	}
	if entry.Fastmath {
		e.builder.FastMath = fastMath(llvm.FastmathFlags(ir.EnumValue(op.Attr("fastmathFlags"))))
	}
	in := e.builder.Call(f.ValueType(), f.Addr(), args...)
	if kind == llvm.KindAssume {
		err = e.addBundles(llvm.AssumeOp{Operation: op}, in)
	}
	if err == nil && entry.ArgAttrs {
		err = e.exportCallAttrs(op, kind, in)
	}
	if err == nil && (entry.AliasAnalysis || entry.AccessGroups) {
		err = e.exportMetadata(op, kind, in)
	}
	if err == nil && entry.Range {
		err = e.boundResult(op, in)
	}
	return in, err
}

// boundResult gives a call the attribute range of op, if that has one.
func (e *Exporter) boundResult(op *ir.Operation, call *lir.Instruction) error {
	bounds, ok := llvm.AsConstantRangeAttr(op.Attr("range"))
	if !ok {
		return nil
	}
	if width := integerBits(bounds.LowerAttr()).Width(); !call.Type().IsInt(width) {
		return fmt.Errorf("the range is of i%d, but the result is '%s'", width, lltext.TypeString(call.Type()))
	}
	var b attrBuilder
	err := e.addParamAttr(&b, lir.AttrRange, ir.NamedAttr{Name: "range", Value: bounds.RecordAttr})
	call.Call().Attrs.Result = e.ctx.Attrs(b...)
	return err
}

// withImmediates returns the operands with the arguments that op holds as attributes among them.
func (e *Exporter) withImmediates(op *ir.Operation, entry *llvm.Intrinsic, operands []lir.Value) ([]lir.Value, error) {
	e.args = append(e.args[:0], operands...)
	for _, immediate := range entry.Immediates {
		value := op.Slot(immediate.Slot).(ir.TypedAttr)
		t, err := e.Type(value.Type())
		if err != nil {
			return nil, err
		}
		k, err := e.Constant(value, t)
		if err != nil {
			return nil, err
		}
		e.args = slices.Insert(e.args, immediate.Position, lir.Value(k))
	}
	return e.args, nil
}

func (e *Exporter) declareIntrinsic(entry *llvm.Intrinsic, args []lir.Value, result *lir.Type) (*lir.Function, error) {
	id, err := e.lookupIntrinsic(entry.Name)
	if err != nil {
		return nil, err
	}
	e.overloads = e.overloads[:0]
	for _, i := range entry.OverloadedResults {
		t := result
		if entry.NumResults > 1 {
			if t = result.At(uint64(i)); t == nil {
				return nil, fmt.Errorf("the result must be a struct of %d fields", entry.NumResults)
			}
		}
		e.overloads = append(e.overloads, t)
	}
	for _, i := range entry.OverloadedOperands {
		e.overloads = append(e.overloads, args[i].Type())
	}
	return e.builder.Intrinsic(id, e.overloads...)
}
