package nvvmexport

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

const intrinsicPrefix = "llvm.nvvm."

// An emitter exports one operation. It keeps the first error, and from then on its methods return placeholders, so that
// callers need no checks.
type emitter struct {
	*llvmir.Exporter
	op  *ir.Operation
	b   *lir.Builder
	ctx *lir.Context
	err error
}

func (x *emitter) failf(format string, args ...any) {
	if x.err == nil {
		x.err = x.op.Errorf(format, args...)
	}
}

// ok records err, and reports whether all has gone well so far.
func (x *emitter) ok(err error) bool {
	if x.err == nil {
		x.err = err
	}
	return x.err == nil
}

// value returns what an operand became, or nil for one that is absent.
func (x *emitter) value(v *ir.Value) lir.Value { return x.valueOr(v, nil) }

// valueOr returns what an optional operand became, or fallback.
func (x *emitter) valueOr(v *ir.Value, fallback lir.Value) lir.Value {
	if v == nil {
		return fallback
	}
	return x.Value(v)
}

func (x *emitter) values(operands ir.Operands) []lir.Value {
	values := make([]lir.Value, len(operands))
	for i, v := range operands.All() {
		values[i] = x.Value(v)
	}
	return values
}

func (x *emitter) operands() []lir.Value { return x.values(x.op.Operands()) }

func (x *emitter) typ(t ir.Type) *lir.Type {
	converted, err := x.Type(t)
	if x.ok(err); err != nil {
		return x.ctx.IntType(32)
	}
	return converted
}

// resultType returns the type of the operation's first result, or void.
func (x *emitter) resultType() *lir.Type {
	if x.op.NumResults() == 0 {
		return x.ctx.VoidType()
	}
	return x.typ(x.op.Result(0).Type())
}

func (x *emitter) i1(v bool) lir.Value   { return x.ctx.Bool(v) }
func (x *emitter) i16(v int64) lir.Value { return x.ctx.Int64(x.ctx.IntType(16), v) }
func (x *emitter) i32(v int64) lir.Value { return x.ctx.Int64(x.ctx.IntType(32), v) }
func (x *emitter) i64(v int64) lir.Value { return x.ctx.Int64(x.ctx.IntType(64), v) }

// cast converts v to t, unless it has that type.
func (x *emitter) cast(op lir.Opcode, v lir.Value, t *lir.Type) lir.Value {
	if x.err != nil {
		return x.ctx.Poison(t)
	}
	if v.Type() == t {
		return v
	}
	return x.b.Cast(op, 0, v, t)
}

func (x *emitter) addrSpaceCast(v lir.Value, space uint32) lir.Value {
	return x.cast(lir.AddrSpaceCast, v, x.ctx.PointerType(space))
}

// call calls an intrinsic, named without its prefix. If it is overloaded, it returns the operation's result type.
func (x *emitter) call(name string, args ...lir.Value) lir.Value { return x.callAs(nil, name, args...) }

// callAs is call for an overloaded intrinsic that returns the given type.
func (x *emitter) callAs(result *lir.Type, name string, args ...lir.Value) lir.Value {
	if in := x.callIntrinsic(result, intrinsicPrefix+name, args); in != nil {
		return in
	}
	return x.placeholder()
}

func (x *emitter) placeholder() lir.Value { return x.ctx.Poison(x.ctx.IntType(32)) }

// callIntrinsic takes a full name, and returns nil on failure.
func (x *emitter) callIntrinsic(result *lir.Type, name string, args []lir.Value) *lir.Instruction {
	id, found := lir.LookupIntrinsic(name)
	// The look-up takes any suffix for a mangled type, which would hide a variant that does not exist.
	if !found || id.NumOverloads() > 0 && id.String() != name {
		x.failf("cannot be converted to LLVM IR: there is no intrinsic %s", name)
	}
	if x.err != nil {
		return nil
	}
	if id.NumOverloads() > 0 {
		if result == nil {
			result = x.resultType()
		}
		in, err := x.CallIntrinsic(name, result, args...)
		x.ok(err)
		return in
	}
	f, err := x.b.Intrinsic(id)
	if !x.ok(err) {
		return nil
	}
	if !accepts(f.ValueType(), args) {
		x.failf("does not have the operands of %s, whose type is '%s'", name, lltext.TypeString(f.ValueType()))
		return nil
	}
	return x.b.Call(f.ValueType(), f.Addr(), args...)
}

func accepts(signature *lir.Type, args []lir.Value) bool {
	params := signature.Members()
	if len(params) != len(args) {
		return false
	}
	for i, arg := range args {
		if arg.Type() != params[i] {
			return false
		}
	}
	return true
}

// setResult makes v the operation's result, if it has one.
func (x *emitter) setResult(v lir.Value) {
	if x.op.NumResults() == 0 || x.err != nil {
		return
	}
	// As in the reference, a result of the wrong type does no harm until it is used.
	if result := x.op.Result(0); result.HasUses() && v.Type() != x.resultType() {
		x.failf("gives '%s' in LLVM IR, but its result has type '%s'", lltext.TypeString(v.Type()), result.Type())
	}
	x.SetValue(x.op.Result(0), v)
}

// emit exports the operation as one call.
func (x *emitter) emit(name string, args ...lir.Value) { x.setResult(x.call(name, args...)) }

// when returns an optional part of a name.
func when(present bool, part string) string {
	if present {
		return part
	}
	return ""
}
