package bitcode

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// callConv extracts the convention from the flags of a call or a callbr.
func callConv(flags uint64) uint64 { return flags >> 1 & (1<<10 - 1) }

func (d *decoder) bundle() {
	b := lir.Bundle{Tag: d.bundleTags[d.below(d.pop(), len(d.bundleTags), "bundle tag")]}
	for len(d.rest) > 0 {
		if d.rest[0] == bundleMetadata {
			d.pop()
			b.Operands = append(b.Operands, d.popValue(d.ctx.MetadataType()))
		} else {
			b.Operands = append(b.Operands, d.popAny())
		}
	}
	// Without an operand this one was a mere marker, which LLVM drops.
	if b.Tag != "clang.arc.attachedcall" || len(b.Operands) > 0 {
		d.bundles = append(d.bundles, b)
	}
}

// popCallee takes the callee, and the arguments into d.values and d.valueTypes. It returns the function type too.
func (d *decoder) popCallee(hasType bool) (callee lir.Value, t typeID) {
	if hasType {
		t, callee = d.popType(), d.popAny()
	} else {
		callee, t = d.popTyped()
		t = d.pointee(t)
	}
	signature := d.signatureOf(t)
	d.values, d.valueTypes = d.values[:0], append(d.valueTypes[:0], d.types[t].parts[1:]...)
	for _, param := range signature.Members() {
		if param.Kind() == lir.LabelKind {
			d.values = append(d.values, d.popBlock())
		} else {
			d.values = append(d.values, d.popValue(param))
		}
	}
	for len(d.rest) > 0 {
		v, id := d.popTyped()
		d.values, d.valueTypes = append(d.values, v), append(d.valueTypes, id)
	}
	return callee, t
}

// finishCall gives in what all kinds of call have, and returns the ID of the result of the function type t.
func (d *decoder) finishCall(in *lir.Instruction, t typeID, attrs, conv uint64) typeID {
	info := in.Call()
	info.Conv, info.Attrs, info.Bundles, d.bundles = d.convOf(conv), d.attrList(attrs), d.bundles, nil
	d.completeTypeAttrs(&info.Attrs, d.valueTypes)
	if d.hasTypedPointers {
		d.addElementTypes(in)
	}
	return d.part(t, 0)
}

func (d *decoder) call() typeID {
	attrs, flags := d.pop(), d.pop()
	var fastMath lir.Flags
	if flags&callFastMath != 0 {
		fastMath = fastMathOf(d.pop())
	}
	callee, t := d.popCallee(flags&callExplicitType != 0)
	in := d.builder.Call(d.typeOf(t), callee, d.values...)
	if in.Flags = fastMath; fastMath != 0 && !in.TakesFastMath() {
		d.failf("a call that returns %s has fast-math flags", typeString(in.Type()))
	}
	switch info := in.Call(); {
	case flags&callNoTail != 0:
		info.Tail = lir.NoTail
	case flags&callMustTail != 0:
		info.Tail = lir.MustTail
	case flags&callTail != 0:
		info.Tail = lir.Tail
	}
	return d.finishCall(in, t, attrs, callConv(flags))
}

func (d *decoder) invoke() typeID {
	attrs, flags, normal, unwind := d.pop(), d.pop(), d.popBlock(), d.popBlock()
	callee, t := d.popCallee(flags&invokeExplicitType != 0)
	return d.finishCall(d.builder.Invoke(d.typeOf(t), callee, d.values, normal, unwind), t, attrs, flags&(1<<10-1))
}

func (d *decoder) callBr() typeID {
	attrs, flags := d.pop(), d.pop()
	successors := append([]*lir.Block{d.popBlock()}, d.popBlocks(d.pop())...)
	callee, t := d.popCallee(flags&callExplicitType != 0)
	signature := d.typeOf(t)
	if asm, ok := callee.(*lir.InlineAsm); ok && !strings.Contains(asm.Constraints, "!") {
		callee, signature = d.labelArguments(*asm, signature, successors[1:])
	}
	return d.finishCall(d.builder.CallBr(signature, callee, d.values, successors...), t, attrs, callConv(flags))
}

// hasArgument reports whether a constraint of inline assembly takes an argument, and whether that is an address.
func hasArgument(constraint string) (has, indirect bool) {
	if constraint == "" || constraint[0] == '~' || constraint[0] == '!' {
		return false, false
	}
	rest, isOutput := strings.CutPrefix(constraint, "=")
	indirect = strings.HasPrefix(rest, "*")
	return indirect || !isOutput, indirect
}

// labelArguments upgrades a callbr from before LLVM 15, whose last arguments were the addresses of its labels.
func (d *decoder) labelArguments(asm lir.InlineAsm, t *lir.Type, labels []*lir.Block) (lir.Value, *lir.Type) {
	kept := len(d.values) - len(labels)
	isAddress := func(v lir.Value, label *lir.Block) bool {
		k, ok := v.(*lir.Constant)
		return ok && k.Block() == label
	}
	if kept < 0 || kept > len(t.Members()) || !slices.EqualFunc(d.values[kept:], labels, isAddress) {
		d.failf("the last arguments of a callbr are not its labels")
	}
	d.values, d.valueTypes = d.values[:kept], d.valueTypes[:kept]
	constraints, arg := strings.Split(asm.Constraints, ","), 0
	for i, constraint := range constraints {
		if has, _ := hasArgument(constraint); has {
			if arg++; arg > kept {
				constraints[i] = "!" + constraint
			}
		}
	}
	asm.Constraints = strings.Join(constraints, ",")
	return &asm, d.ctx.FuncType(t.Result(), t.Members()[:kept], t.IsVariadic())
}

// setPointeeAttr gives argument i an attribute whose type is what it points to.
func (d *decoder) setPointeeAttr(list *lir.AttrList, kind lir.AttrKind, i int, args []typeID) {
	t := d.typeOf(d.pointee(args[d.below(uint64(i), len(args), "argument")]))
	list.Params = slices.Clone(list.Params)
	list.SetParam(i, d.ctx.AddAttrs(list.Param(i), lir.Attr{Kind: kind, Type: t}))
}

// addPointeeAttr is setPointeeAttr unless the attribute is there.
func (d *decoder) addPointeeAttr(list *lir.AttrList, kind lir.AttrKind, i int, args []typeID) {
	if !list.Param(i).Has(kind) {
		d.setPointeeAttr(list, kind, i, args)
	}
}

// completeTypeAttrs gives byval, sret and inalloca the types that they once took from their pointers.
func (d *decoder) completeTypeAttrs(list *lir.AttrList, args []typeID) {
	for i, set := range list.Params {
		attrs := set.All()
		for j := range attrs {
			switch kind := attrs[j].Kind; {
			case attrs[j].Type != nil || !kind.TakesType():
			case kind == lir.AttrByVal || kind == lir.AttrStructRet || kind == lir.AttrInAlloca:
				d.setPointeeAttr(list, kind, i, args)
			default:
				d.failf("the attribute '%s' has no type", kind)
			}
		}
	}
}

// addElementTypes adds the elementtype attributes that took over from typed pointers.
func (d *decoder) addElementTypes(in *lir.Instruction) {
	add := func(i int) { d.addPointeeAttr(&in.Call().Attrs, lir.AttrElementType, i, d.valueTypes) }
	if asm, ok := in.Callee().(*lir.InlineAsm); ok {
		arg := 0
		for constraint := range strings.SplitSeq(asm.Constraints, ",") {
			has, indirect := hasArgument(constraint)
			if indirect {
				add(arg)
			}
			arg += int(bit(has))
		}
	} else if f := in.CalledFunction(); f != nil {
		id, ok := f.Intrinsic()
		if !ok {
			return
		}
		switch id.String() {
		case "llvm.preserve.array.access.index", "llvm.preserve.struct.access.index",
			"llvm.aarch64.ldaxr", "llvm.aarch64.ldxr", "llvm.arm.ldaex", "llvm.arm.ldrex":
			add(0)
		case "llvm.aarch64.stlxr", "llvm.aarch64.stxr", "llvm.arm.stlex", "llvm.arm.strex":
			add(1)
		}
	}
}
