package nvvmexport

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// Some operations have no intrinsic. The reference refuses them until --convert-nvvm-to-llvm has made inline assembly of
// them; we write that assembly at once.

// An assembly is a statement of PTX in the making. Its registers are numbered from $0: those that are updated, those
// that are written, those that are read, and the predicate. A struct takes one register for each field.
type assembly struct {
	*emitter
	args                 []lir.Value
	outputs              []*lir.Type
	constraints          []string
	numUpdated, numReads int
}

// inlinePTX exports the operation as a statement that writes its results and reads inputs. If predicate is not nil, the
// statement runs only where that holds.
func (x *emitter) inlinePTX(text string, predicate *ir.Value, inputs ...*ir.Value) {
	a := x.newAssembly(nil, inputs)
	a.finish(text, predicate, nil)
}

func (x *emitter) userPTX(op nvvm.InlinePtxOp) {
	updated := op.ReadWriteArgs().Values()
	for i, v := range updated {
		if !canUpdate(v, x.op.Block()) {
			x.failf("cannot update read-write operand #%d, which is defined in another block and used outside this one", i)
		}
	}
	a := x.newAssembly(updated, op.ReadOnlyArgs().Values())
	a.finish(a.numberRegisters(op.PtxCode()), op.Predicate(), updated)
}

// canUpdate reports whether each use of v is before a point in block or dominated by it, so that no phi is needed.
func canUpdate(v *ir.Value, block *ir.Block) bool {
	if v.Block() == block {
		return true
	}
	for use := range v.Uses() {
		if use.Owner().Block() != block {
			return false
		}
	}
	return true
}

func (x *emitter) newAssembly(updated, inputs []*ir.Value) *assembly {
	a := &assembly{emitter: x}
	for _, v := range updated {
		a.addArg(v)
		a.addOutput(x.typ(v.Type()))
	}
	a.numUpdated = len(a.args)
	for _, result := range x.op.Results().All() {
		a.addOutput(x.typ(result.Type()))
	}
	for _, v := range inputs {
		for _, arg := range a.addArg(v) {
			if isImmediate(v, arg) {
				a.constraints = append(a.constraints, "n")
			} else {
				a.constraints = append(a.constraints, a.registerClass(arg.Type()))
			}
		}
	}
	a.numReads = len(a.args) - a.numUpdated
	return a
}

// isImmediate reports whether v, which became arg, is an integer that can be written into the statement.
func isImmediate(v *ir.Value, arg lir.Value) bool {
	_, constant := arg.(*lir.Constant)
	t, source := arg.Type(), v.DefiningOp()
	return constant && t.Kind() == lir.IntKind && !t.IsInt(1) && source != nil && llvm.KindOf(source) == llvm.KindConstant
}

// addArg passes a value, or its fields, and returns the new arguments.
func (a *assembly) addArg(v *ir.Value) []lir.Value {
	start, whole := len(a.args), a.Value(v)
	if whole.Type().Kind() != lir.StructKind {
		a.args = append(a.args, whole)
	} else {
		for i := range whole.Type().Members() {
			a.args = append(a.args, a.b.ExtractValue(whole, int32(i)))
		}
	}
	return a.args[start:]
}

func (a *assembly) addOutput(t *lir.Type) {
	parts := []*lir.Type{t}
	if t.Kind() == lir.StructKind {
		parts = t.Members()
	}
	for _, part := range parts {
		a.outputs, a.constraints = append(a.outputs, part), append(a.constraints, "="+a.registerClass(part))
	}
}

// registerClass returns the constraint for a register that holds a t.
func (a *assembly) registerClass(t *lir.Type) string {
	scalar := t.Scalar()
	isFloat := scalar.Kind() == lir.FloatKind
	bits := uint64(0)
	switch {
	case t.Kind() == lir.PointerKind:
		const shared = 3
		if t.AddrSpace() == shared {
			return "r"
		}
		return "l"
	case t.IsScalable() || !isFloat && scalar.Kind() != lir.IntKind:
	case t.Kind() == lir.VectorKind:
		bits = t.Len() * uint64(scalar.Width())
	default:
		bits = uint64(t.Width())
	}
	switch {
	case bits == 1:
		return "b"
	case bits == 16:
		return "h"
	case bits == 32 && isFloat:
		return "f"
	case bits == 32:
		return "r"
	case bits == 64 && isFloat && scalar.Format() == num.F64:
		return "d"
	case bits == 64:
		return "l"
	case bits == 128 && !isFloat:
		return "q"
	}
	a.failf("has a value of type '%s', which fits no register of PTX", lltext.TypeString(t))
	return ""
}

// numberRegisters rewrites a user's {$rwN}, {$wN}, {$rN} and %N as $N. Other uses of %, such as %tid.x, are PTX's own.
func (a *assembly) numberRegisters(text string) string {
	var out []byte
	for text != "" {
		if name, rest, ok := cutPlaceholder(text); ok {
			out, text = strconv.AppendInt(append(out, '$'), int64(a.register(name)), 10), rest
			continue
		}
		c := text[0]
		if text = text[1:]; c == '%' && text != "" && '0' <= text[0] && text[0] <= '9' {
			c = '$'
		}
		out = append(out, c)
	}
	return string(out)
}

const digits = "0123456789"

// cutPlaceholder splits "{$rw0}..." into "rw0" and what follows the brace.
func cutPlaceholder(text string) (name, rest string, ok bool) {
	for _, prefix := range [...]string{"{$rw", "{$w", "{$r"} {
		if number, found := strings.CutPrefix(text, prefix); found {
			after := strings.TrimLeft(number, digits)
			rest, ok = strings.CutPrefix(after, "}")
			return text[len("{$") : len(text)-len(after)], rest, ok && len(after) < len(number)
		}
	}
	return "", "", false
}

// register returns the number of the register with a name such as "rw0".
func (a *assembly) register(name string) int {
	group := strings.TrimRight(name, digits)
	first, count := 0, a.numUpdated
	switch group {
	case "w":
		first, count = a.numUpdated, len(a.outputs)-a.numUpdated
	case "r":
		first, count = len(a.outputs), a.numReads
	}
	i, err := strconv.Atoi(name[len(group):])
	if err != nil || i >= count {
		a.failf("refers to {$%s}, but has %d registers of that kind", name, count)
	}
	return first + i
}

// finish makes the call, and hands what it returns to the updated operands and the results.
func (a *assembly) finish(text string, predicate *ir.Value, updated []*ir.Value) {
	// The old values of the updated registers come last, each tied to its output.
	args := slices.Clone(a.args[a.numUpdated:])
	if predicate != nil {
		text = "@$" + strconv.Itoa(len(a.constraints)) + " " + text
		args, a.constraints = append(args, a.Value(predicate)), append(a.constraints, "b")
	}
	for i, old := range a.args[:a.numUpdated] {
		args, a.constraints = append(args, old), append(a.constraints, strconv.Itoa(i))
	}
	if a.err != nil {
		return
	}
	result := a.ctx.VoidType()
	if len(a.outputs) == 1 {
		result = a.outputs[0]
	} else if len(a.outputs) > 1 {
		result = a.ctx.StructType(a.outputs, false)
	}
	params := make([]*lir.Type, len(args))
	for i, arg := range args {
		params[i] = arg.Type()
	}
	callee := a.ctx.NewInlineAsm(text, strings.Join(a.constraints, ","))
	callee.SideEffect = true
	call := a.b.Call(a.ctx.FuncType(result, params, false), callee, args...)
	a.distribute(call, slices.Concat(updated, a.op.Results().Values()))
}

func (a *assembly) distribute(call lir.Value, targets []*ir.Value) {
	if len(targets) == 1 && a.typ(targets[0].Type()) == call.Type() {
		a.SetValue(targets[0], call)
		return
	}
	taken := int32(0)
	next := func() lir.Value {
		if taken++; len(a.outputs) == 1 {
			return call
		}
		return a.b.ExtractValue(call, taken-1)
	}
	for _, target := range targets {
		t := a.typ(target.Type())
		if t.Kind() != lir.StructKind {
			a.SetValue(target, next())
			continue
		}
		var whole lir.Value = a.ctx.Poison(t)
		for i := range t.Members() {
			whole = a.b.InsertValue(whole, next(), int32(i))
		}
		a.SetValue(target, whole)
	}
}
