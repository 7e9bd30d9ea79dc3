package llvmupgrade

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// function upgrades the attributes and the attachments in f.
func (u *upgrader) function(f *lir.Function) {
	unsafeAtomics := u.Bitcode && u.functionAttrs(f)
	if f.Deferred && unsafeAtomics {
		u.needsBodies.Store(true)
	}
	u.body(f, unsafeAtomics)
}

func (u *upgrader) body(f *lir.Function, unsafeAtomics bool) {
	debug := u.debugInBodies.Load()
	for in := range instructions(f) {
		if !debug && u.mayHaveDebugInfo(in) {
			debug = true
			u.debugInBodies.Store(true)
		}
		if tag := in.Metadata(lir.KindTBAA); tag != nil {
			u.accessTag(in, tag)
		}
		if !u.Bitcode {
			continue
		}
		switch op := in.Op(); {
		case in.Call() != nil:
			u.call(f, in)
		case op == lir.AtomicRMW && unsafeAtomics && in.Type().Scalar().Kind() == lir.FloatKind &&
			in.RMW != lir.RMWXchg:
			u.mark(in, "amdgpu.no.fine.grained.host.memory", "amdgpu.no.remote.memory.access",
				"amdgpu.ignore.denormal.mode")
		case op == lir.Br, op == lir.Switch, op == lir.IndirectBr:
			u.loop(in)
			u.weights(in)
		case op == lir.Select:
			u.weights(in)
		}
	}
}

// mark attaches an empty node under each name.
func (u *upgrader) mark(in *lir.Instruction, names ...string) {
	for _, name := range names {
		in.SetMetadata(u.ctx.MDKind(name), u.ctx.Tuple())
	}
}

// functionAttrs upgrades the attributes of f, and reports whether they asked for unsafe float atomics.
func (u *upgrader) functionAttrs(f *lir.Function) (unsafeAtomics bool) {
	f.Attrs.Func = u.stringAttrs(f.Attrs.Func)
	u.dropUnsuitable(&f.Attrs, f.ValueType().Result(), f.NumArgs(), func(i int) *lir.Type { return f.Arg(i).Type() })
	if section, ok := u.takeString(&f.Attrs.Func, "implicit-section-name"); ok {
		f.Section = section
	}
	if !f.HasBody() {
		return false
	}
	value, _ := u.takeString(&f.Attrs.Func, "amdgpu-unsafe-fp-atomics")
	return value == "true"
}

// takeString removes a string attribute from a set, and returns its value.
func (u *upgrader) takeString(set **lir.AttrSet, key string) (string, bool) {
	value, ok := (*set).GetString(key)
	if ok {
		*set = u.ctx.RemoveAttrs(*set, func(a lir.Attr) bool { return a.Kind == lir.AttrString && a.Key == key })
	}
	return value, ok
}

func (u *upgrader) stringAttrs(set *lir.AttrSet) *lir.AttrSet {
	if all := set.All(); len(all) == 0 || all[len(all)-1].Kind != lir.AttrString {
		return set
	}
	everywhere, given := u.takeString(&set, "no-frame-pointer-elim")
	switch _, nonLeaf := u.takeString(&set, "no-frame-pointer-elim-non-leaf"); {
	case everywhere == "true":
		set = u.ctx.AddAttrs(set, lir.StringAttr("frame-pointer", "all"))
	case nonLeaf:
		set = u.ctx.AddAttrs(set, lir.StringAttr("frame-pointer", "non-leaf"))
	case given:
		set = u.ctx.AddAttrs(set, lir.StringAttr("frame-pointer", "none"))
	}
	if valid, _ := u.takeString(&set, "null-pointer-is-valid"); valid == "true" {
		set = u.ctx.AddAttrs(set, lir.Attr{Kind: lir.AttrNullPointerIsValid})
	}
	return set
}

// dropUnsuitable removes the attributes that say nothing about a value of their type, which old versions let pass.
func (u *upgrader) dropUnsuitable(list *lir.AttrList, result *lir.Type, n int, param func(int) *lir.Type) {
	suitable := func(set *lir.AttrSet, t *lir.Type) *lir.AttrSet {
		for i := range set.All() {
			if !llvmverify.Suits(&set.All()[i], t) {
				return u.ctx.RemoveAttrs(set, func(a lir.Attr) bool { return !llvmverify.Suits(&a, t) })
			}
		}
		return set
	}
	list.Result = suitable(list.Result, result)
	for i, set := range list.Params[:min(n, len(list.Params))] {
		if kept := suitable(set, param(i)); kept != set {
			list.Params = slices.Clone(list.Params) // A reader may share it between calls.
			list.Params[i] = kept
		}
	}
}

func (u *upgrader) call(f *lir.Function, in *lir.Instruction) {
	info, args, callee := in.Call(), in.Args(), in.CalledFunction()
	info.Attrs.Func = u.stringAttrs(info.Attrs.Func)
	u.dropUnsuitable(&info.Attrs, in.Type(), len(args), func(i int) *lir.Type { return args[i].Type() })
	// Outside a strict function, strictfp once served to keep a call from being folded.
	if info.Attrs.Func.Has(lir.AttrStrictFP) && !f.Attrs.Func.Has(lir.AttrStrictFP) &&
		(callee == nil || !strings.HasPrefix(callee.Name(), "llvm.experimental.constrained.")) {
		rest := u.ctx.RemoveAttrs(info.Attrs.Func, func(a lir.Attr) bool { return a.Kind == lir.AttrStrictFP })
		info.Attrs.Func = u.ctx.AddAttrs(rest, lir.Attr{Kind: lir.AttrNoBuiltin})
	}
	info.Bundles = slices.DeleteFunc(info.Bundles, func(b lir.Bundle) bool {
		return b.Tag == "clang.arc.attachedcall" && len(b.Operands) == 0
	})
	if asm, ok := in.Callee().(*lir.InlineAsm); ok && strings.HasPrefix(asm.Asm, "mov\tfp") &&
		strings.Contains(asm.Asm, "objc_retainAutoreleaseReturnValue") {
		changed := *asm
		changed.Asm = strings.Replace(asm.Asm, "# marker", "; marker", 1)
		in.SetOperand(len(in.Operands())-1, &changed)
	}
	if in.Op() == lir.Call {
		u.weights(in)
	}
}

// weights drops branch weights of the wrong number, which old optimizers left behind.
func (u *upgrader) weights(in *lir.Instruction) {
	if profile := in.Metadata(lir.KindProf); profile != nil {
		if got, want := llvmverify.CountWeights(in, profile); got != want {
			in.SetMetadata(lir.KindProf, nil)
		}
	}
}

// accessTag turns a scalar TBAA type that stands as a tag into a tag with a path.
func (u *upgrader) accessTag(in *lir.Instruction, tag *lir.MDNode) {
	fields := tag.Operands()
	if len(fields) == 0 {
		return
	}
	switch _, hasBase := fields[0].(*lir.MDNode); {
	case hasBase && len(fields) >= 3:
	case len(fields) == 3: // The last field says that the memory is constant.
		scalar := u.ctx.Tuple(fields[:2]...)
		in.SetMetadata(lir.KindTBAA, u.ctx.Tuple(scalar, scalar, u.int(64, 0), fields[2]))
	default:
		in.SetMetadata(lir.KindTBAA, u.ctx.Tuple(tag, tag, u.int(64, 0)))
	}
}

// loop renames the hints that began with "llvm.vectorizer.".
func (u *upgrader) loop(in *lir.Instruction) {
	id := in.Metadata(lir.KindLoop)
	if id == nil || id.Kind() != lir.Tuple {
		return
	}
	var hints []lir.Metadata
	for i, md := range id.Operands() {
		hint, ok := md.(*lir.MDNode)
		if !ok || len(hint.Operands()) == 0 {
			continue
		}
		name, _ := hint.Operands()[0].(lir.MDString)
		rest, old := strings.CutPrefix(string(name), "llvm.vectorizer.")
		if !old {
			continue
		}
		if name = lir.MDString("llvm.loop.vectorize." + rest); rest == "unroll" {
			name = "llvm.loop.interleave.count"
		}
		if hints == nil {
			hints = slices.Clone(id.Operands())
		}
		hints[i] = u.ctx.Tuple(append([]lir.Metadata{name}, hint.Operands()[1:]...)...)
	}
	if hints != nil {
		in.SetMetadata(lir.KindLoop, u.ctx.Tuple(hints...))
	}
}
