// Package lirtest builds the modules with which the encodings of LLVM IR are tested.
package lirtest

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A Sample is a module that is built on demand.
type Sample struct {
	Name  string
	Build func(*Fixture) *lir.Module
}

// Samples returns small modules that together have every kind of global, constant and instruction.
func Samples() []Sample {
	return []Sample{{"globals", globals}, {"instructions", instructions}, {"exceptions", exceptions}, {"debug", debugInfo}}
}

// Fixture is a module with a builder and some common types.
type Fixture struct {
	*lir.Context
	Module                  *lir.Module
	Builder                 *lir.Builder
	Void, Ptr, I8, I32, I64 *lir.Type
}

// New returns a fixture whose module is empty.
func New() *Fixture {
	c := lir.NewContext()
	m := lir.NewModule(c, "<stdin>")
	return &Fixture{c, m, lir.NewBuilder(m), c.VoidType(), c.PointerType(0), c.IntType(8), c.IntType(32), c.IntType(64)}
}

// define starts a function, and puts the builder in its entry block.
func (x *Fixture) define(name string, result *lir.Type, params ...*lir.Type) *lir.Function {
	f := x.Module.NewFunction(name, x.FuncType(result, params, false), 0)
	x.Builder.SetBlock(f.NewBlock())
	return f
}

func (x *Fixture) variable(name string, init *lir.Constant) *lir.Variable {
	v := x.Module.NewVariable(name, init.Type(), 0)
	v.Init = init
	return v
}

func (x *Fixture) namedStruct(name string, packed bool, fields ...*lir.Type) *lir.Type {
	t := x.NewStruct(name)
	if err := t.SetBody(fields, packed); err != nil {
		panic(err)
	}
	return t
}

func (x *Fixture) intrinsic(name string, overloads []*lir.Type, args ...lir.Value) *lir.Instruction {
	id, _ := lir.LookupIntrinsic(name)
	call, err := x.Builder.CallIntrinsic(id, overloads, args...)
	if err != nil {
		panic(err)
	}
	return call
}

func between(width int, lower, upper int64) lir.Range {
	return lir.Range{Lower: num.FromInt64(width, lower), Upper: num.FromInt64(width, upper)}
}

func globals(x *Fixture) *lir.Module {
	m := x.Module
	m.SourceFilename, m.InlineAsm = `dir\a.c`, "one\n\t\"two\"\n"
	inner := x.namedStruct("inner type", true, x.I8, x.I32)
	outer := x.namedStruct("outer", false, x.namedStruct("", false), inner, x.namedStruct("outer", false, x.Ptr))
	first := x.variable("first", x.Zero(outer))
	first.Linkage, first.Visibility, first.ThreadLocal, first.UnnamedAddr = lir.WeakODR, lir.Hidden, lir.InitialExec, lir.LocalUnnamedAddr
	first.Section, first.Partition, first.CodeModel, first.Align = ".data", "part", lir.LargeCodeModel, lir.AlignOf(16)
	first.Comdat, first.Sanitizer = m.Comdat("first"), lir.NoSanitizeAddress|lir.SanitizeAddressDynInit
	first.Attrs = x.Attrs(lir.StringAttr("key", "a\nb"))
	first.AddMetadata(x.MDKind("my kind"), x.Tuple(nil, first.Addr()))
	first.AddMetadata(lir.KindType, x.Tuple(x.Int64(x.I64, 0), lir.MDString("a")))
	first.AddMetadata(lir.KindType, x.Tuple(x.Int64(x.I64, 8), lir.MDString("b")))
	external := m.NewVariable("1st$", x.NewStruct("unknown"), 3)
	external.DSOLocal, external.ExternallyInitialized, external.IsConstant = true, true, true

	f := x.define("f", x.Void)
	f.Comdat, f.Section, f.Align, f.GC, f.Conv = m.Comdat("group"), "text", lir.AlignOf(4), "shadow-stack", 8
	f.Comdat.Selection, f.Prefix, f.Prologue = lir.SelectLargest, x.Int64(x.I32, 1), x.Int64(x.I8, -2)
	f.Attrs.Func = x.Attrs(lir.StringAttr("z", ""), lir.Attr{Kind: lir.AttrStackAlignment, Int: 8}, lir.Attr{Kind: lir.AttrUWTable, Int: 1},
		lir.AllocSize(0, -1), lir.VScaleRange(1, 0), lir.Attr{Kind: lir.AttrCold})
	target := f.NewBlock()
	x.Builder.IndirectBr(x.BlockAddress(target), target)
	x.Builder.SetBlock(target)
	x.Builder.Ret(nil)
	g := m.NewFunction("g", x.FuncType(x.I32, []*lir.Type{x.Ptr}, true), 1)
	g.Linkage, g.Storage, g.UnnamedAddr = lir.ExternWeak, lir.DLLImport, lir.GlobalUnnamedAddr
	g.Attrs.Result = x.Attrs(lir.Attr{Kind: lir.AttrRange, Ranges: []lir.Range{between(32, -1, 7)}})
	g.Attrs.SetParam(0, x.Attrs(lir.Attr{Kind: lir.AttrAlignment, Int: 4}, lir.Attr{Kind: lir.AttrDereferenceable, Int: 9},
		lir.Attr{Kind: lir.AttrInitializes, Ranges: []lir.Range{between(64, 0, 4), between(64, 8, 9)}}))
	g.SetMetadata(lir.KindType, x.SelfTuple())
	m.NewFunction("llvm.no.such.thing", x.FuncType(x.Void, nil, false), 0).Attrs.Func = x.Attrs(lir.Attr{Kind: lir.AttrCold})

	address := x.Expr(lir.PtrToInt, 0, x.I64, f.Addr())
	gep := x.GEPExpr(outer, lir.InBounds, between(64, -4, 8), first.Addr(), x.Int64(x.I64, 0), x.Int64(x.I32, 1))
	for _, k := range []*lir.Constant{
		x.Bytes("a\\\"\x00\xFF"), x.Data(x.ArrayType(x.FloatType(num.F32), 2), "\x00\x00\x80\x3F\xCD\xCC\xCC\x3D"),
		x.Aggregate(inner, []*lir.Constant{x.Undef(x.I8), x.Poison(x.I32)}), x.Int(num.MinSigned(100)),
		x.Int64(x.VectorType(x.IntType(1), 2, false), 1), x.Data(x.VectorType(x.I8, 2, false), "\x01\xFF"),
		x.Splat(x.VectorType(x.Ptr, 2, false), f.Addr()), x.Splat(x.VectorType(x.Ptr, 2, true), f.Addr()), x.Int64(x.VectorType(x.I8, 2, true), 3),
		x.Zero(x.TargetType("spirv.Event", []*lir.Type{x.I8}, []uint32{1, 2})), x.Float(num.NaN(num.F80)),
		x.Expr(lir.Add, lir.NSW, x.I64, address, x.Int64(x.I64, 1)), gep, x.BlockAddress(target),
		x.DSOLocalEquivalent(&f.Global), x.NoCFI(&f.Global),
		x.PtrAuth(f.Addr(), x.Int64(x.I32, 0), x.Int64(x.I64, 5), x.Zero(x.Ptr), x.Zero(x.Ptr)),
	} {
		x.variable("", k).Linkage = lir.Private
	}
	m.NewAlias("plain", x.I8, 0).Target = first.Addr()
	m.NewAlias("offset", x.I8, 0).Target = gep
	m.NewIFunc("chosen", f.ValueType(), 0).Target = f.Addr()
	m.AddFlag(2, "flag", x.Int64(x.I32, 1))
	return m
}

func instructions(x *Fixture) *lir.Module {
	b, f32 := x.Builder, x.FloatType(num.F32)
	f := x.define("f", x.I32, x.I32, f32, x.Ptr, x.VectorType(f32, 2, false))
	n, real, p, vector := f.Arg(0), f.Arg(1), f.Arg(2), f.Arg(3)
	f.SetLocalName(p, "a pointer")
	b.Alloca(x.I64, 0, nil)
	b.Alloca(x.I8, 5, n).Flags = lir.InAlloca
	b.Binary(lir.Add, lir.NUW|lir.NSW, n, x.Int64(x.I32, -1))
	b.Binary(lir.Or, lir.Disjoint, n, b.Binary(lir.AShr, lir.Exact, n, n))
	b.FastMath = lir.FastMath
	b.Cast(lir.FPExt, 0, b.FNeg(real), x.FloatType(num.F64))
	b.FastMath = lir.NoNaNs | lir.Contract
	cond := b.Cmp(lir.FloatUNE, real, real)
	b.Select(cond, real, b.ExtractElement(vector, n))
	b.Freeze(b.Select(b.Cmp(lir.IntSLE, n, n), n, n))
	b.FastMath = 0
	b.Cast(lir.ZExt, lir.NonNeg, n, x.I64)
	b.ShuffleVector(b.InsertElement(vector, real, n), vector, []int32{3, -1, 0})
	b.ShuffleVector(vector, vector, []int32{0})
	b.GEP(x.ArrayType(x.I8, 4), lir.InBounds|lir.NUW, b.GEP(x.I8, lir.NUSW, p), n, n)
	load := b.Load(x.I32, p)
	load.Flags, load.Ordering = lir.Volatile, lir.Acquire
	load.SetSyncScope("agent")
	load.SetMetadata(b.MDKind("custom"), x.Tuple())
	load.SetMetadata(lir.KindRange, x.Tuple(x.Int64(x.I32, 0), x.Int64(x.I32, 2)))
	b.Store(x.Int64(x.I64, 1), p)
	b.Fence(lir.AcqRel)
	b.AtomicRMW(lir.RMWUIncWrap, p, n, lir.Monotonic).Flags = lir.Volatile
	exchange := b.CmpXchg(p, n, n, lir.SeqCst, lir.Monotonic)
	exchange.Flags = lir.WeakExchange | lir.Volatile
	b.InsertValue(exchange, b.ExtractValue(exchange, 1), 1)
	b.VAArg(p, x.I8)
	call := b.Call(x.FuncType(x.I32, []*lir.Type{x.Ptr}, true), p, p, n).Call()
	call.Tail, call.Conv, call.Bundles = lir.NoTail, 9, []lir.Bundle{lir.NewBundle("deopt", n, p), lir.NewBundle("empty")}
	call.Attrs = lir.AttrList{Func: x.Attrs(lir.Attr{Kind: lir.AttrNoUnwind}), Result: x.Attrs(lir.Attr{Kind: lir.AttrNoUndef})}
	call.Attrs.SetParam(1, x.Attrs(lir.Attr{Kind: lir.AttrSExt}))
	x.intrinsic("llvm.memset", []*lir.Type{x.Ptr, x.I32}, p, x.Zero(x.I8), n, x.Bool(false))
	x.intrinsic("llvm.nvvm.tensormap.replace.swizzle.mode", []*lir.Type{x.Ptr}, p, x.Int64(x.I32, 2))

	entry, loop, jump, exit, dead := b.Block(), f.NewBlock(), f.NewBlock(), f.NewBlock(), f.NewBlock()
	f.SetLocalName(entry, "entry")
	f.SetLocalName(exit, "a.label.that.is.so.long.that.it.passes.the.comment.column")
	b.Switch(n, loop, []lir.Case{{Value: x.Zero(x.I32), Target: exit}, {Value: x.Int64(x.I32, 1), Target: exit}})
	b.SetBlock(loop)
	phi := b.Phi(x.I32, 1)
	phi.AddIncoming(n, entry)
	phi.AddIncoming(phi, loop)
	b.CondBr(cond, loop, jump).SetMetadata(lir.KindLoop, x.SelfTuple(x.Tuple(lir.MDString("llvm.loop.mustprogress"))))
	b.SetBlock(jump)
	asm := x.NewInlineAsm("jmp ${0}", "!i")
	asm.SideEffect, asm.Intel = true, true
	b.CallBr(x.FuncType(x.Void, nil, false), asm, nil, exit, loop)
	b.SetBlock(exit)
	b.Ret(n)
	b.SetBlock(dead)
	b.Unreachable()

	forward := x.Module.NewFunction("forward", x.FuncType(x.Void, []*lir.Type{x.Ptr}, true), 0)
	b.SetBlock(forward.NewBlock())
	b.Call(forward.ValueType(), forward.Arg(0), forward.Arg(0)).Call().Tail = lir.MustTail
	b.Ret(nil)
	return x.Module
}

func exceptions(x *Fixture) *lir.Module {
	b := x.Builder
	f := x.define("f", x.Void)
	f.Personality = f.Addr()
	next, landing, dispatch, handler, cleanup := f.NewBlock(), f.NewBlock(), f.NewBlock(), f.NewBlock(), f.NewBlock()
	b.Invoke(f.ValueType(), f.Addr(), nil, next, landing)
	b.SetBlock(next)
	b.Invoke(f.ValueType(), f.Addr(), nil, next, dispatch)
	b.SetBlock(landing)
	b.Resume(b.LandingPad(x.StructType([]*lir.Type{x.Ptr, x.I32}, false), true, x.Zero(x.Ptr), x.Zero(x.ArrayType(x.Ptr, 0))))
	b.SetBlock(dispatch)
	catch := b.CatchSwitch(x.Zero(x.TokenType()), []*lir.Block{handler}, cleanup)
	b.SetBlock(handler)
	b.CatchRet(b.Pad(lir.CatchPad, catch, x.Zero(x.Ptr), x.Int64(x.I32, 64)), next)
	b.SetBlock(cleanup)
	b.CleanupRet(b.Pad(lir.CleanupPad, x.Zero(x.TokenType())), nil)
	return x.Module
}

func debugInfo(x *Fixture) *lir.Module {
	const member, structure, signedPointer, fragment, convert, arg, signed = 0x0D, 0x13, 0x4300, 0x1000, 0x1001, 0x1005, 5
	b := x.Builder
	file := x.DI(lir.DIFile, false, lir.FieldFilename.Text("a.c"))
	unit := x.DI(lir.DICompileUnit, true, lir.FieldLanguage.Uint(2), lir.FieldFile.Ref(file), lir.FieldEmissionKind.Uint(1))
	x.Module.AddNamedMetadata("llvm.dbg.cu", unit)
	x.Module.AddFlag(2, "Debug Info Version", x.Int64(x.I32, 3))
	self := x.Temporary()
	field := x.DI(lir.DIDerivedType, false, lir.FieldTag.Uint(member), lir.FieldScope.Ref(self), lir.FieldSize.Uint(64), lir.FieldOffset.Uint(0))
	list := x.DI(lir.DICompositeType, false, lir.FieldTag.Uint(structure), lir.FieldElements.Ref(x.Tuple(field)))
	x.Replace(self, list)
	scope := x.DI(lir.DISubprogram, true, lir.FieldName.Text("f"), lir.FieldUnit.Ref(unit), lir.FieldSPFlags.Uint(8))
	local := x.DI(lir.DILocalVariable, false, lir.FieldScope.Ref(scope), lir.FieldType.Ref(self))
	x.Module.AddNamedMetadata("others", x.GenericNode(false, member, "header", nil, file),
		x.DI(lir.DIDerivedType, false, lir.FieldTag.Uint(signedPointer), lir.FieldPtrAuthKey.Uint(2), lir.FieldPtrAuthIsaPointer.Bool(true)),
		x.DI(lir.DIGenericSubrange, false, lir.FieldCount.Ref(x.Expression(0x11, 4)), lir.FieldStride.Ref(x.Expression(0x06))))

	f := x.define("f", x.Void, x.Ptr)
	f.SetMetadata(lir.KindDbg, scope)
	b.Loc = x.Location(3, 70000, scope, x.Location(1, 2, scope, nil))
	id := x.DI(lir.DIAssignID, true)
	slot := b.Alloca(x.I32, 0, nil)
	slot.SetMetadata(lir.KindDIAssignID, id)
	b.DebugRecord(lir.DbgDeclare, slot, local, x.Expression(fragment, 0, 32))
	b.DebugRecord(lir.DbgValue, &lir.ArgList{Values: []lir.Metadata{f.Arg(0), x.Bool(true)}}, local, x.Expression(arg, 0, convert, 32, signed))
	b.DebugRecord(lir.DbgValue, x.Tuple(), local, x.Expression())
	b.DebugRecord(lir.DbgAssign, x.Poison(x.I32), local, x.Expression(), id, slot, x.Expression())
	b.DebugRecord(lir.DbgLabel, x.DI(lir.DILabel, false, lir.FieldScope.Ref(scope), lir.FieldName.Text("l"), lir.FieldFile.Ref(file), lir.FieldLine.Uint(4)))
	x.intrinsic("llvm.read_register", []*lir.Type{x.I32}, x.MetadataValue(x.Tuple(lir.MDString("sp"))))
	b.Ret(nil)
	return x.Module
}
