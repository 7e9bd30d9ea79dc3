package llvmverify

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// intrinsicName checks the declaration of an intrinsic, and returns its name without "llvm." and suffixes. The name of
// one that LLVM does not know is empty.
func (c *checker) intrinsicName(f *lir.Function) string {
	name, done := c.intrinsics[f]
	if id, known := f.Intrinsic(); known && !done {
		overloads, ok := id.Match(c.ctx, f.ValueType())
		// A struct without a name adds a number to the suffix.
		if want := id.Name(overloads...); !ok {
			c.failf("the intrinsic %v has no version of type %v", id, f.ValueType())
		} else if want != f.Name() && !strings.Contains(want, "s_s") {
			c.failf("with its type, the intrinsic %s must be named %s", f.Name(), want)
		}
		name = strings.TrimPrefix(id.String(), "llvm.")
		c.intrinsics[f] = name
	}
	return name
}

func (c *checker) intrinsicCall(in *lir.Instruction, f *lir.Function) {
	name := c.intrinsicName(f)
	for i, arg := range in.Args() {
		set := f.Attrs.Param(i)
		if !set.Has(lir.AttrImmArg) {
			c.check(!in.Call().Attrs.Param(i).Has(lir.AttrImmArg),
				"an argument can be 'immarg' only if its parameter is")
			continue
		}
		k, ok := arg.(*lir.Constant)
		if !ok || !oneOf(k.Kind(), lir.ConstInt, lir.ConstFloat) {
			c.failf("argument #%d of %s must be a constant number", i, f.Name())
		} else if a, ok := set.Get(lir.AttrRange); ok && k.Kind() == lir.ConstInt {
			if r := a.Ranges[0]; k.Int().Sub(r.Lower).Cmp(r.Upper.Sub(r.Lower), false) >= 0 {
				c.failf("argument #%d of %s must be in [%v, %v)", i, f.Name(), r.Lower, r.Upper)
			}
		}
	}
	if in.Op() == lir.Invoke && !canInvoke(name) {
		c.failf("%s cannot be invoked; call it", f.Name())
	}
	if c.err != nil {
		return // What follows relies on the signature.
	}
	if rule := c.brokenRule(name, in); rule != "" {
		c.failf("%s %s", f.Name(), rule)
	}
}

func canInvoke(name string) bool {
	return strings.HasPrefix(name, "seh.") || strings.HasPrefix(name, "coro.") ||
		strings.HasPrefix(name, "experimental.patchpoint") ||
		oneOf(name, "donothing", "experimental.gc.statepoint", "wasm.throw", "wasm.rethrow")
}

// unless returns the rule if it does not hold.
func unless(holds bool, rule string) string {
	if holds {
		return ""
	}
	return rule
}

// number returns an argument that is known to be an integer constant.
func number(in *lir.Instruction, i int) uint64 {
	n, _ := intValue(in.Args()[i])
	return n
}

// brokenRule returns what a call must do, beyond its signature, and does not.
func (c *checker) brokenRule(name string, in *lir.Instruction) string {
	t, args := in.Type(), in.Args()
	if operation, ok := strings.CutPrefix(name, "experimental.constrained."); ok {
		if rule := constrainedRule(operation, args); rule != "" {
			return rule
		}
	}
	switch name {
	case "experimental.noalias.scope.decl":
		list, ok := lir.ValueMetadata(args[0]).(*lir.MDNode)
		return unless(ok && len(list.Resolved().Operands()) == 1 && isAliasScope(list.Resolved().Operands()[0]),
			"takes a list of one alias scope")
	case "fptrunc.round":
		return unless(isRoundingMode(args[1]) && textArgument(args[1]) != "round.dynamic",
			"needs a static rounding mode")
	case "vp.fcmp":
		return unless(isFloatPredicate(args[2]), "needs a predicate")
	case "vp.icmp":
		return unless(oneOf(textArgument(args[2]), "eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"),
			"needs a predicate")
	case "stackprotector":
		return unless(isInstruction(args[1], lir.Alloca, lir.BitCast, lir.AddrSpaceCast, lir.GetElementPtr),
			"takes an alloca")
	case "localescape":
		return unless(c.body.block == c.body.function.Blocks[0], "must be in the entry block")
	case "assume":
		return assumeRule(in)
	case "lifetime.start", "lifetime.end":
		k, isConstant := args[0].(*lir.Constant)
		return unless(isInstruction(args[0], lir.Alloca) || isConstant && k.Kind() == lir.ConstPoison,
			"takes only an alloca, or poison")
	case "va_start":
		return unless(c.body.function.ValueType().IsVariadic(), "needs a variadic function")
	case "threadlocal.address":
		g := globalOf(args[0])
		return unless(g != nil && g.ThreadLocal != lir.NotThreadLocal, "takes only a thread-local global")
	case "prefetch":
		return unless(number(in, 1) < 2 && number(in, 2) < 4 && number(in, 3) < 2,
			"takes 0 or 1 for the access and the cache, and 0 to 3 for the locality")
	case "is.fpclass":
		return unless(number(in, 1) < 1<<10, "takes a mask of 10 bits")
	case "bswap":
		return unless(t.Scalar().Width()%16 == 0, "takes an even number of bytes")
	case "ptrmask":
		mask := args[1].Type()
		return unless(pointers(t) && sameShape(t, mask) && mask.Scalar().Width() == c.layout.IndexWidth(t.AddrSpace()),
			"takes pointers, and for each a mask as wide as its index")
	case "scmp", "ucmp":
		return unless(t.Scalar().Width() >= 2 && sameShape(t, args[0].Type()), "gives at least 2 bits for each operand")
	case "lrint", "llrint", "lround", "llround":
		return unless(sameShape(t, args[0].Type()), "gives an integer for each float")
	case "smul.fix", "smul.fix.sat", "sdiv.fix", "sdiv.fix.sat":
		return unless(number(in, 2) < uint64(t.Scalar().Width()), "needs a scale below the width")
	case "umul.fix", "umul.fix.sat", "udiv.fix", "udiv.fix.sat":
		return unless(number(in, 2) <= uint64(t.Scalar().Width()), "needs a scale of at most the width")
	case "gcroot", "gcread", "gcwrite", "experimental.gc.statepoint":
		return unless(c.body.function.GC != "", "needs a function with a garbage collector")
	case "experimental.constrained.fptrunc":
		return unless(CanCast(lir.FPTrunc, args[0].Type(), t), "must narrow each float")
	case "experimental.constrained.fpext":
		return unless(CanCast(lir.FPExt, args[0].Type(), t), "must widen each float")
	case "experimental.constrained.sitofp", "experimental.constrained.uitofp", "experimental.constrained.fptosi",
		"experimental.constrained.fptoui":
		return unless(sameShape(args[0].Type(), t), "must keep the number of elements")
	case "nvvm.setmaxnreg.inc.sync.aligned.u32", "nvvm.setmaxnreg.dec.sync.aligned.u32":
		return unless(number(in, 0)%8 == 0, "takes a multiple of 8")
	case "preserve.array.access.index", "preserve.struct.access.index", "aarch64.ldaxr", "aarch64.ldxr", "arm.ldaex",
		"arm.ldrex":
		return unless(in.Call().Attrs.Param(0).Has(lir.AttrElementType), "needs 'elementtype' on its first argument")
	case "aarch64.stlxr", "aarch64.stxr", "arm.stlex", "arm.strex":
		return unless(in.Call().Attrs.Param(1).Has(lir.AttrElementType), "needs 'elementtype' on its second argument")
	}
	return vectorRule(name, in)
}

func assumeRule(in *lir.Instruction) string {
	for _, b := range in.Call().Bundles {
		kind, isAttr := lir.AttrKindByName(b.Tag)
		v, ok := b.Operands, false
		switch {
		case b.Tag == "ignore":
			ok = len(v) <= 2
		case b.Tag == "separate_storage":
			ok = len(v) == 2 && isPointer(v[0].Type()) && isPointer(v[1].Type())
		case !isAttr:
			return "takes only bundles that are named after attributes, not '" + b.Tag + "'"
		case kind == lir.AttrAlignment:
			ok = (len(v) == 2 || len(v) == 3) && isPointer(v[0].Type()) && isInt(v[1].Type()) &&
				isInt(v[len(v)-1].Type())
		case kind == lir.AttrDereferenceable:
			ok = len(v) == 2 && isPointer(v[0].Type()) && isInt(v[1].Type())
		case kind.TakesInt():
			if len(v) == 2 {
				_, ok = intValue(v[1])
			}
		default:
			at, _ := domain(kind)
			ok = at&onParam != 0 && len(v) == 1 || at&onParam == 0 && len(v) == 0
		}
		if !ok {
			return "has the wrong operands in its bundle '" + b.Tag + "'"
		}
	}
	k, isConstant := in.Args()[0].(*lir.Constant)
	return unless(len(in.Call().Bundles) == 0 || isConstant && k.Kind() == lir.ConstInt && !k.IsZero(),
		"with bundles must have the condition true")
}

var predicatedCasts = [...]lir.Opcode{
	lir.Trunc, lir.ZExt, lir.SExt, lir.FPToUI, lir.FPToSI, lir.UIToFP, lir.SIToFP, lir.FPTrunc, lir.FPExt,
	lir.PtrToInt, lir.IntToPtr,
}

func vectorRule(name string, in *lir.Instruction) string {
	t, args := in.Type(), in.Args()
	switch name {
	case "stepvector":
		return unless(ints(t) && t.Scalar().Width() >= 8, "gives integers of at least 8 bits")
	case "get.active.lane.mask":
		return unless(t.Scalar().IsInt(1), "gives a vector of i1")
	case "vector.insert":
		return subvectorRule(t, args[1].Type(), number(in, 2))
	case "vector.extract":
		return subvectorRule(args[0].Type(), t, number(in, 1))
	case "vector.reduce.add", "vector.reduce.mul", "vector.reduce.and", "vector.reduce.or", "vector.reduce.xor",
		"vector.reduce.smax", "vector.reduce.smin", "vector.reduce.umax", "vector.reduce.umin":
		return unless(ints(t), "takes a vector of integers")
	case "vector.reduce.fadd", "vector.reduce.fmul", "vector.reduce.fmax", "vector.reduce.fmin":
		return unless(floats(t), "takes a vector of floats")
	case "matrix.multiply":
		m, n, k := number(in, 2), number(in, 3), number(in, 4)
		return unless(isMatrix(args[0].Type(), t, m, n) && isMatrix(args[1].Type(), t, n, k) && isMatrix(t, t, m, k),
			matrixRule)
	case "matrix.transpose":
		return unless(isMatrix(t, t, number(in, 1), number(in, 2)), matrixRule)
	case "matrix.column.major.load":
		return stridedRule(in, t, 1)
	case "matrix.column.major.store":
		return stridedRule(in, args[0].Type(), 2)
	}
	if cast, ok := strings.CutPrefix(name, "vp."); ok {
		for _, op := range predicatedCasts {
			if op.String() == cast {
				return unless(CanCast(op, args[0].Type(), t), "cannot convert between these types")
			}
		}
	}
	return ""
}

func subvectorRule(whole, part *lir.Type, index uint64) string {
	switch {
	case whole.Elem() != part.Elem():
		return "takes vectors of one element type"
	case part.Len() == 0 || index%part.Len() != 0:
		return "needs a position that is a multiple of the part's length"
	}
	return unless(whole.IsScalable() != part.IsScalable() || index < whole.Len() && index+part.Len() <= whole.Len(),
		"reaches past the end of the vector")
}

const matrixRule = "takes vectors of one type of number, each as long as its rows times its columns"

func isMatrix(t, like *lir.Type, rows, columns uint64) bool {
	return (ints(t) || floats(t)) && t.Elem() == like.Elem() && t.Len() == rows*columns
}

// stridedRule is for the load or store of a matrix, whose stride, volatility, rows and columns start at an argument.
func stridedRule(in *lir.Instruction, t *lir.Type, first int) string {
	rows := number(in, first+2)
	if stride, ok := intValue(in.Args()[first]); ok && stride < rows {
		return "needs a stride of at least the number of rows"
	}
	return unless(isMatrix(t, t, rows, number(in, first+3)), matrixRule)
}
