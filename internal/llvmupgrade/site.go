package llvmupgrade

import (
	"fmt"
	"slices"

	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A site builds what replaces the calls of old functions, one after another. It belongs to one goroutine.
type site struct {
	*lir.Builder
	*upgrader
	rules    map[*lir.Function]*rule
	declared map[declaredBy]bool

	function *lir.Function
	results  map[*lir.Instruction]lir.Value // of the replaced calls in the function
	uses     map[lir.Value]bool             // see isUsed
	err      error

	old  *lir.Instruction
	args []lir.Value
	rule *rule
}

// declaredBy says that a rule needed a function.
type declaredBy struct {
	function *lir.Function
	rule     *rule
}

func newSite(u *upgrader, rules map[*lir.Function]*rule) *site {
	return &site{
		Builder: lir.NewBuilder(u.module), upgrader: u, rules: rules,
		declared: map[declaredBy]bool{}, results: map[*lir.Instruction]lir.Value{},
	}
}

// refuse records that the call at hand cannot be upgraded, and returns a stand-in for its result.
func (s *site) refuse() lir.Value {
	if s.err == nil {
		s.err = fault(s.function, s.old, fmt.Sprintf("LLVM 22 has no intrinsic %s of type '%s', and this call of it "+
			"cannot be upgraded", calleeOf(s.old).Name(), s.TypeName(s.old.SourceType())))
	}
	return s.ctx.Poison(s.old.Type())
}

// fits reports whether the old call has a shape: a letter for the result, and one for each argument.
//
//	i, f, p   an integer, a float, a pointer        k   an integer constant
//	I, F      a fixed vector of integers, floats    m   metadata
//	=         of the result's type                  *   anything
//	1         of the first argument's type
//
// The empty shape fits all.
func (s *site) fits(shape string) bool {
	if shape != "" && len(shape) != 1+len(s.args) {
		return false
	}
	for i, letter := range shape {
		var v lir.Value = s.old
		if i > 0 {
			v = s.args[i-1]
		}
		t, ok := v.Type(), true
		isVector := t.Kind() == lir.VectorKind && !t.IsScalable() && t.Len() <= maxLanes
		switch letter {
		case 'i':
			ok = t.Kind() == lir.IntKind
		case 'f':
			ok = t.Kind() == lir.FloatKind
		case 'p':
			ok = t.Kind() == lir.PointerKind
		case 'I':
			ok = isVector && t.Elem().Kind() == lir.IntKind
		case 'F':
			ok = isVector && t.Elem().Kind() == lir.FloatKind
		case 'k':
			_, ok = intValue(v)
		case 'm':
			_, ok = v.(*lir.MetadataValue)
		case '=':
			ok = t == s.old.Type()
		case '1':
			ok = t == s.args[0].Type()
		}
		if !ok {
			return false
		}
	}
	return true
}

// maxLanes is the length of the longest vector that an old intrinsic took.
const maxLanes = 64

func (s *site) callSuccessor(args ...lir.Value) *lir.Instruction {
	return s.Call(s.rule.target.ValueType(), s.rule.target.Addr(), args...)
}

// intrinsic calls the version of an intrinsic that has the given result and takes args.
func (s *site) intrinsic(name string, result *lir.Type, args ...lir.Value) lir.Value {
	if id, known := lir.LookupIntrinsic("llvm." + name); known {
		if overloads, ok := id.Match(s.ctx, s.ctx.FuncType(result, typesOf(args), false)); ok {
			if call := s.version(id, overloads, args...); call != nil {
				return call
			}
		}
	}
	s.refuse()
	return s.ctx.Poison(result)
}

// version calls the version of an intrinsic that has the given overloaded types. It returns nil if that is refused.
func (s *site) version(id lir.Intrinsic, overloads []*lir.Type, args ...lir.Value) lir.Value {
	call, err := s.CallIntrinsic(id, overloads, args...)
	if err != nil {
		s.refuse()
		return nil
	}
	s.declared[declaredBy{call.CalledFunction(), s.rule}] = true
	return call
}

// forwarded returns the rule that passes the arguments, and then some more, to another intrinsic. Unlike a successor,
// that is declared only if there is a call.
func forwarded(name string, more ...lir.Value) *rule {
	return expanded("", func(s *site) lir.Value {
		return s.intrinsic(name, s.old.Type(), slices.Concat(s.args, more)...)
	})
}

func (s *site) cast(op lir.Opcode, v lir.Value, t *lir.Type) lir.Value {
	if v.Type() != t && !llvmverify.CanCast(op, v.Type(), t) {
		s.refuse()
		return s.ctx.Poison(t)
	}
	return s.Cast(op, 0, v, t)
}

// convert gives v another type: it resizes an integer, moves a pointer, and keeps the bits of anything else.
func (s *site) convert(v lir.Value, t *lir.Type) lir.Value {
	switch from := v.Type(); {
	case from.Kind() == lir.IntKind && t.Kind() == lir.IntKind:
		return s.IntCast(v, t, false)
	case t.Kind() == lir.PointerKind:
		return s.cast(lir.AddrSpaceCast, v, t)
	}
	return s.cast(lir.BitCast, v, t)
}

// keepMetadata gives an instruction the attachments of the old call.
func (s *site) keepMetadata(in *lir.Instruction) {
	for _, a := range s.old.AppendMetadata(nil, s.ctx) {
		in.SetMetadata(a.Kind, a.Node)
	}
}

func firstLanes(n uint64) []int32 {
	mask := make([]int32, n)
	for i := range mask {
		mask[i] = int32(i)
	}
	return mask
}
