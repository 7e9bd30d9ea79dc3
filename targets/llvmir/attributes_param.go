package llvmir

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/chunk"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A conversion is what some attributes became, with a warning if part of them was left out.
type conversion[T any] struct {
	result  T
	warning string
}

// inherent returns the inherent attribute with a name, or nil if op has none or its definition does not know the name.
func inherent(op *ir.Operation, name string) ir.Attribute {
	if slot := op.Info().Def.Slot(name); slot >= 0 {
		return op.Slot(slot)
	}
	return nil
}

func inherentList(op *ir.Operation, name string) []ir.Attribute {
	list, _ := inherent(op, name).(*ir.ArrayAttr)
	return list.Elems()
}

// exportCallAttrs sets the attribute list of what llvm.call, llvm.invoke, llvm.call_intrinsic, llvm.inline_asm or an
// intrinsic with ArgAttrs became. The caller sets the convention, the tail kind, the fast-math flags and the bundles.
func (e *Exporter) exportCallAttrs(op *ir.Operation, kind llvm.Kind, call *lir.Instruction) error {
	numArgs := len(call.Args())
	if kind == llvm.KindInlineAsm {
		return e.exportAsmAttrs(llvm.InlineAsmOp{Operation: op}, &call.Call().Attrs, numArgs)
	}
	var list lir.AttrList
	if kind == llvm.KindCall {
		list.Func = e.callBehavior(llvm.CallOp{Operation: op})
	}
	var immediates []llvm.Immediate
	if intrinsic := kind.Intrinsic(); intrinsic != nil {
		immediates = intrinsic.Immediates
	}
	args, results := signatureAttrs(op, kind)
	warning, err := e.addSignatureAttrs(&list, args, results, numArgs, immediates)
	if err != nil {
		return err
	}
	e.warnIf(op, warning)
	call.Call().Attrs = list
	return nil
}

func signatureAttrs(op *ir.Operation, kind llvm.Kind) (args, results []ir.Attribute) {
	if call := (llvm.CallOp{Operation: op}); kind == llvm.KindCall {
		return call.ArgAttrs(), call.ResAttrs()
	}
	return inherentList(op, "arg_attrs"), inherentList(op, "res_attrs")
}

// callBehavior returns the attributes of a call as a whole.
func (e *Exporter) callBehavior(op llvm.CallOp) *lir.AttrSet {
	key := behaviorOf(op)
	if key == (behavior{}) {
		return nil
	}
	set, ok := e.cache.behaviors[key]
	if !ok {
		var b attrBuilder
		b.behavior(key)
		set = e.ctx.Attrs(b...)
		e.cache.behaviors[key] = set
	}
	return set
}

// addSignatureAttrs adds the dictionaries of the arguments and of the result to list. The immediate arguments have
// none.
func (e *Exporter) addSignatureAttrs(list *lir.AttrList, args, results []ir.Attribute, numArgs int,
	immediates []llvm.Immediate) (warning string, err error) {
	add := func(set *lir.AttrSet, dict ir.Attribute) *lir.AttrSet {
		added, failure := e.paramAttrs(dict)
		if added.warning != "" || failure != nil {
			warning, err = cmp.Or(warning, added.warning), cmp.Or(err, failure)
		}
		if set == nil {
			return added.result
		}
		return e.ctx.AddAttrs(set, added.result.All()...)
	}
	for i := 0; i < numArgs && len(args) > 0; i++ {
		if slices.ContainsFunc(immediates, func(imm llvm.Immediate) bool { return imm.Position == i }) {
			continue
		}
		if set := add(list.Param(i), args[0]); set != nil {
			if list.Params == nil {
				list.Params = chunk.Cut(&e.cache.spareParams, numArgs)[:0]
			}
			list.SetParam(i, set)
		}
		args = args[1:]
	}
	if len(results) > 0 {
		list.Result = add(list.Result, results[0])
		results = results[1:]
	}
	if len(args)+len(results) == 0 {
		return warning, err
	}
	for _, surplus := range slices.Concat(args, results) {
		if add(nil, surplus) != nil {
			warning = cmp.Or(warning, "ignoring the attributes of an argument or result that does not exist")
		}
	}
	return warning, err
}

// paramAttrs converts the attributes of the llvm dialect in the dictionary of an argument or a result.
func (e *Exporter) paramAttrs(a ir.Attribute) (conversion[*lir.AttrSet], error) {
	var c conversion[*lir.AttrSet]
	dict, _ := a.(*ir.DictAttr)
	if dict.Len() == 0 {
		return c, nil
	}
	if known, ok := e.cache.params.Get(dict); ok {
		return known, nil
	}
	var b attrBuilder
	for _, entry := range dict.Entries() {
		name, ours := strings.CutPrefix(entry.Name, "llvm.")
		// A workgroup attribution is a note for GPU lowerings, with no meaning in LLVM IR.
		if !ours || name == "workgroup_attribution" {
			continue
		}
		if kind, ok := paramAttrKind(name); !ok {
			c.warning = cmp.Or(c.warning, "ignoring unknown parameter attribute '"+entry.Name+"'")
		} else if err := e.addParamAttr(&b, kind, entry); err != nil {
			return c, err
		}
	}
	c.result = e.ctx.Attrs(b...)
	e.cache.params.Set(dict, c)
	return c, nil
}

// paramAttrKind returns the kind of a parameter attribute that the dialect defines, named without its prefix.
func paramAttrKind(name string) (lir.AttrKind, bool) {
	switch name {
	case "nocapture":
		return lir.AttrCaptures, true
	case "align", "alignstack", "allocalign", "allocptr", "byref", "byval", "dereferenceable",
		"dereferenceable_or_null", "elementtype", "inalloca", "inreg", "nest", "noalias", "nofree", "nonnull",
		"noundef", "preallocated", "range", "readnone", "readonly", "returned", "signext", "sret", "writeonly",
		"zeroext":
		return lir.AttrKindByName(name)
	}
	return 0, false
}

func (e *Exporter) addParamAttr(b *attrBuilder, kind lir.AttrKind, entry ir.NamedAttr) error {
	a := lir.Attr{Kind: kind}
	takesInt := kind.TakesInt() && kind != lir.AttrCaptures
	fits := false
	switch value := entry.Value.(type) {
	case *ir.UnitAttr:
		fits = !takesInt && !kind.TakesType() && kind != lir.AttrRange
	case *ir.IntegerAttr:
		fits, a.Int = takesInt, uint64(value.Int64())
	case *ir.TypeAttr:
		var err error
		if a.Type, err = e.Type(value.Value()); err != nil {
			return err
		}
		fits = kind.TakesType()
	default:
		if bounds, ok := llvm.AsConstantRangeAttr(value); ok && kind == lir.AttrRange {
			r := lir.Range{Lower: integerBits(bounds.LowerAttr()), Upper: integerBits(bounds.UpperAttr())}
			if r.Lower.IsAllOnes() && r.Upper.IsAllOnes() {
				return nil // the range of all values says nothing
			}
			fits, a.Ranges = true, []lir.Range{r}
		}
	}
	if !fits {
		return fmt.Errorf("unsupported parameter attribute type: '%s' cannot be %s", entry.Name, entry.Value)
	}
	b.add(a)
	return nil
}

// integerBits returns the value of an attribute that is known to be an integer.
func integerBits(a ir.Attribute) ir.Int { return a.(*ir.IntegerAttr).Value() }

// exportAsmAttrs gives the operands of inline assembly their element types.
func (e *Exporter) exportAsmAttrs(op llvm.InlineAsmOp, list *lir.AttrList, numArgs int) error {
	types := make([]*ir.TypeAttr, len(op.OperandAttrs()))
	for i, a := range op.OperandAttrs() {
		dict, ok := a.(*ir.DictAttr)
		types[i], _ = dict.Get("elementtype").(*ir.TypeAttr)
		if !ok || dict.Len() > 0 && types[i] == nil {
			return errors.New("each entry of 'operand_attrs' must be a dictionary that is empty or has an 'elementtype'")
		}
	}
	// Without a result, the reference takes the first entry to be the result's. Input written for it has an entry to
	// spare in front; other input has one for each operand. The constraints tell which this is.
	if op.Res() == nil && len(types) > 0 && types[0] == nil && matchIndirect(types[1:], op.Constraints()) {
		types = types[1:]
	}
	for i, t := range types {
		if t == nil {
			continue
		}
		if i >= numArgs {
			return errors.New("'operand_attrs' has more entries than there are operands")
		}
		elem, err := e.Type(t.Value())
		if err != nil {
			return err
		}
		list.SetParam(i, e.ctx.Attrs(lir.Attr{Kind: lir.AttrElementType, Type: elem}))
	}
	return nil
}

// matchIndirect reports whether just those operands have a type whose constraints are indirect.
func matchIndirect(types []*ir.TypeAttr, constraints string) bool {
	for c := range strings.SplitSeq(constraints, ",") {
		indirect := strings.HasPrefix(strings.TrimPrefix(c, "="), "*")
		if !indirect && strings.IndexAny(c, "=~!") == 0 {
			continue // a direct output, a clobber or a label takes no operand
		}
		if indirect != (len(types) > 0 && types[0] != nil) {
			return false
		}
		types = types[min(1, len(types)):]
	}
	return true
}
