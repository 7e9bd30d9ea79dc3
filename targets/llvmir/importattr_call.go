package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// param converts the attributes of an argument or a result.
func (im *Importer) param(set *lir.AttrSet) splitSet {
	if set == nil {
		return splitSet{attrs: im.ctx.Dict()}
	}
	split, ok := im.attrCache.params.Get(set)
	if !ok {
		split = im.splitParamSet(set, nil)
		im.attrCache.params.Set(set, split)
	}
	return split
}

// declaredParam is param for the signature of a function, where the dialect allows less than LLVM.
func (im *Importer) declaredParam(set *lir.AttrSet, t *lir.Type, isResult bool) splitSet {
	refused := func(a *lir.Attr) bool {
		switch a.Kind {
		case lir.AttrAlignment, lir.AttrNoAlias, lir.AttrNonNull, lir.AttrDereferenceable,
			lir.AttrDereferenceableOrNull:
			return t.Kind() != lir.PointerKind
		case lir.AttrNoFree:
			return isResult || t.Kind() != lir.PointerKind
		case lir.AttrSExt, lir.AttrZExt:
			return t.Kind() != lir.IntKind
		}
		return isResult && a.Kind == lir.AttrStackAlignment
	}
	for i := range set.All() {
		if refused(&set.All()[i]) {
			return im.splitParamSet(set, refused)
		}
	}
	return im.param(set)
}

func (im *Importer) splitParamSet(set *lir.AttrSet, refused func(*lir.Attr) bool) splitSet {
	var split splitSet
	var named []ir.NamedAttr
	for _, a := range set.All() {
		name := a.Kind.String()
		if a.Kind == lir.AttrCaptures && a.Int == 0 {
			name = "nocapture"
		}
		if _, known := paramAttrKind(name); !known || refused != nil && refused(&a) {
			split.rest = append(split.rest, a)
			continue
		}
		var value ir.Attribute = im.ctx.Unit()
		switch {
		case a.Type != nil:
			value = im.typeAttr(a.Type)
		case len(a.Ranges) > 0:
			value = im.constantRange(a.Ranges[0])
		case a.Kind.TakesInt() && a.Kind != lir.AttrCaptures:
			value = im.ctx.I64(int64(a.Int))
		}
		named = append(named, ir.NamedAttr{Name: "llvm." + name, Value: value})
	}
	split.attrs = im.ctx.Dict(named...)
	return split
}

func (im *Importer) constantRange(r lir.Range) ir.Attribute {
	t := im.ctx.Int(r.Lower.Width())
	return llvm.NewConstantRangeAttr(im.ctx, ir.NewIntegerBits(t, r.Lower), ir.NewIntegerBits(t, r.Upper))
}

// callAttrs adds the function, argument and result attributes of a call to the state of an llvm.call, llvm.invoke,
// llvm.inline_asm, llvm.call_intrinsic or intrinsic operation.
func (im *Importer) callAttrs(s *ir.OpState, kind llvm.Kind, in *lir.Instruction) error {
	list := &in.Call().Attrs
	var left leftAttrs
	if k, ok := in.Callee().(*lir.Constant); ok {
		left.callee = k.Global().AsFunction()
	}
	if kind == llvm.KindCall {
		im.callBehavior(s, in, &left)
	} else {
		im.leave(&left, functionPlace, list.Func.All())
	}
	switch {
	case list.Result == nil && len(list.Params) == 0:
	case kind == llvm.KindInlineAsm:
		im.asmSignature(s, in, &left)
	case s.Info.Def.Slot("arg_attrs") >= 0 && im.takesSignature(in, left.callee):
		im.callSignature(s, kind, in, &left)
	default:
		for i, set := range list.Params {
			im.leave(&left, i, set.All())
		}
		result := list.Result.All()
		if s.Info.Def.Slot("range") >= 0 {
			result = slices.DeleteFunc(slices.Clone(result), func(a lir.Attr) bool { return a.Kind == lir.AttrRange })
		}
		im.leave(&left, resultPlace, result)
	}
	im.keepAttrs(s, &left)
	if tail := in.Call().Tail; tail != 0 && kind != llvm.KindCall && kind != llvm.KindInlineAsm {
		if im.options.Lossless || tail == lir.MustTail {
			s.SetAttr(keptTail, im.ctx.Str(tail.String()))
		} else {
			im.lose(loss{otherLoss, "tail marker of an intrinsic"})
		}
	}
	return nil
}

// takesSignature reports whether a call gets argument and result attributes. The reference gives none to a call that
// does not agree with its callee, which is harmless unless they say how a value is passed.
func (im *Importer) takesSignature(in *lir.Instruction, callee *lir.Function) bool {
	return callee == nil || callee.ValueType() == in.SourceType() || im.canCall(in, callee.ValueType()) ||
		im.options.Lossless || shapesCall(&in.Call().Attrs)
}

// shapesCall reports whether any attribute in list says how an argument or the result is passed.
func shapesCall(list *lir.AttrList) bool {
	shapes := func(set *lir.AttrSet) bool { return slices.ContainsFunc(set.All(), shapesValue) }
	return shapes(list.Result) || slices.ContainsFunc(list.Params, shapes)
}

func (im *Importer) callSignature(s *ir.OpState, kind llvm.Kind, in *lir.Instruction, left *leftAttrs) {
	list := &in.Call().Attrs
	var immediates []llvm.Immediate
	if intrinsic := kind.Intrinsic(); intrinsic != nil {
		immediates = intrinsic.Immediates
	}
	dicts, needed := im.attrCache.dicts[:0], false
	for i := range in.Args() {
		set := list.Param(i)
		if slices.ContainsFunc(immediates, func(imm llvm.Immediate) bool { return imm.Position == i }) {
			im.leave(left, i, set.All())
			continue
		}
		split := im.param(set)
		dicts, needed = append(dicts, split.attrs), needed || set != nil
		im.leave(left, i, split.rest)
	}
	if im.attrCache.dicts = dicts; needed {
		s.SetAttr("arg_attrs", im.ctx.Array(dicts...))
	}
	if list.Result != nil {
		split := im.param(list.Result)
		s.SetAttr("res_attrs", im.ctx.Array(split.attrs))
		im.leave(left, resultPlace, split.rest)
	}
}

// asmSignature gives the operands of inline assembly their element types.
func (im *Importer) asmSignature(s *ir.OpState, in *lir.Instruction, left *leftAttrs) {
	list := &in.Call().Attrs
	dicts, needed := make([]ir.Attribute, len(in.Args())), false
	for i := range dicts {
		dicts[i] = im.ctx.Dict()
		var rest []lir.Attr
		for _, a := range list.Param(i).All() {
			if a.Kind != lir.AttrElementType || a.Type == nil {
				rest = append(rest, a)
				continue
			}
			dicts[i] = im.ctx.Dict(ir.NamedAttr{Name: "elementtype", Value: im.typeAttr(a.Type)})
			needed = true
		}
		im.leave(left, i, rest)
	}
	if needed {
		s.SetAttr("operand_attrs", im.ctx.Array(dicts...))
	}
	im.leave(left, resultPlace, list.Result.All())
}

// callBehavior converts the function attributes of an llvm.call.
func (im *Importer) callBehavior(s *ir.OpState, in *lir.Instruction, left *leftAttrs) {
	set := in.Call().Attrs.Func
	if set != nil {
		split, ok := im.attrCache.calls.Get(set)
		if !ok {
			split = im.splitCallSet(set).placedIn(s.Info.Def)
			im.attrCache.calls.Set(set, split)
		}
		split.addTo(s)
		im.leave(left, functionPlace, split.rest)
	}
	effects := effectsIn(set)
	if left.callee != nil && !im.options.Lossless {
		effects &= effectsIn(left.callee.Attrs.Func) | bundleEffects(in.Call().Bundles)
	}
	if attr := im.memoryEffects(effects); attr != nil {
		s.SetSlot(llvm.SlotCallMemoryEffects, attr)
	}
}

func (im *Importer) splitCallSet(set *lir.AttrSet) splitSet {
	var split splitSet
	var named []ir.NamedAttr
	for _, a := range set.All() {
		if name := behaviorName(a.Kind); name != "" {
			named = append(named, ir.NamedAttr{Name: name, Value: im.ctx.Unit()})
		} else if a.Kind != lir.AttrMemory {
			split.rest = append(split.rest, a)
		}
	}
	split.attrs = im.ctx.Dict(named...)
	return split
}

func effectsIn(set *lir.AttrSet) lir.MemoryEffects {
	all := set.All()
	for i := range all {
		if all[i].Kind == lir.AttrMemory {
			return lir.MemoryEffects(all[i].Int)
		}
	}
	return anyMemoryEffect
}

// bundleEffects returns what operand bundles may do besides the callee.
func bundleEffects(bundles []lir.Bundle) (effects lir.MemoryEffects) {
	for _, bundle := range bundles {
		switch bundle.Tag {
		case "ptrauth", "kcfi", "convergencectrl", "deactivation-symbol":
		case "deopt", "funclet":
			effects |= readsAllMemory
		default:
			return anyMemoryEffect
		}
	}
	return effects
}
