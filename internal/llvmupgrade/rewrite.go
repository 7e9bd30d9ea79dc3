package llvmupgrade

import (
	"slices"

	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func fault(f *lir.Function, in *lir.Instruction, message string) error {
	return &llvmverify.Error{Global: &f.Global, Instruction: in, Message: message}
}

// calleeOf returns the function that an instruction calls, with whatever type, or nil.
func calleeOf(in *lir.Instruction) *lir.Function {
	if in.Call() != nil {
		if k, ok := in.Callee().(*lir.Constant); ok {
			return k.Global().AsFunction()
		}
	}
	return nil
}

// rewrite replaces the calls of old functions in f.
func (s *site) rewrite(f *lir.Function) error {
	s.function, s.err, s.uses = f, nil, nil
	clear(s.results)
	for _, block := range f.Blocks {
		if !s.hasOldCall(block) {
			continue
		}
		s.SetBlock(block)
		for in := block.TakeInstructions(); in != nil; {
			next := in.Next()
			if !s.replace(in) {
				block.Append(in)
			}
			in = next
		}
	}
	if len(s.results) > 0 && s.err == nil {
		s.replaceUses()
	}
	return s.err
}

func (s *site) ruleOf(in *lir.Instruction) *rule {
	if callee := calleeOf(in); callee != nil {
		return s.rules[callee]
	}
	return nil
}

func (s *site) hasOldCall(block *lir.Block) bool {
	for in := block.First(); in != nil; in = in.Next() {
		if s.ruleOf(in) != nil {
			return true
		}
	}
	return false
}

// replace applies the rule for an instruction, if there is one, and reports whether the instruction is to go.
func (s *site) replace(in *lir.Instruction) bool {
	r := s.ruleOf(in)
	if r == nil || s.err != nil {
		return false
	}
	callee := calleeOf(in)
	s.old, s.args, s.rule, s.Loc = in, in.Args(), r, in.Loc
	agrees := r.successor == 0 ||
		in.SourceType() == callee.ValueType() && (in.SourceType().IsVariadic() || s.hasArgs(in.SourceType().Members()))
	switch {
	case r.optional && (!agrees || in.Op() != lir.Call):
		return false
	case r.refused || !agrees || r.expand != nil && (in.Op() != lir.Call || !s.fits(r.shape)):
		s.refuse()
		return false
	case r.expand == nil:
		in.SetOperand(len(in.Operands())-1, r.target.Addr())
		return false
	}
	last := s.Block().Last()
	result := r.expand(s)
	made := s.Block().First()
	if last != nil {
		made = last.Next()
	}
	for ; made != nil; made = made.Next() {
		made.Pos = in.Pos
		if name := s.function.LocalName(in.Index()); name != "" && made == result && made.Type() == in.Type() {
			s.function.SetLocalName(in, "")
			s.function.SetUniqueLocalName(made, name)
		}
	}
	if in.Type().Kind() != lir.VoidKind {
		s.results[in] = result
	}
	return true
}

func (s *site) hasArgs(params []*lir.Type) bool {
	return slices.EqualFunc(s.args, params, func(v lir.Value, t *lir.Type) bool { return v.Type() == t })
}

// replaceUses puts the new results in the place of the old.
func (s *site) replaceUses() {
	for in := range instructions(s.function) {
		for i, v := range in.Operands() {
			if current := s.current(v); current != v {
				in.SetOperand(i, current)
			}
		}
		if call := in.Call(); call != nil {
			for _, bundle := range call.Bundles {
				for i, v := range bundle.Operands {
					bundle.Operands[i] = s.current(v)
				}
			}
		}
	}
}

// current returns what stands for v now.
func (s *site) current(v lir.Value) lir.Value {
	if wrapped, ok := v.(*lir.MetadataValue); ok {
		if md := s.currentMetadata(wrapped.MD); md != wrapped.MD {
			return s.ctx.MetadataValue(md)
		}
		return v
	}
	// An old call may have given way to its argument, which may be another.
	for steps := 0; ; steps++ {
		old, _ := v.(*lir.Instruction)
		result, replaced := s.results[old]
		if !replaced {
			return v
		}
		if result == nil || result.Type() != old.Type() || steps > len(s.results) {
			s.old = old
			s.refuse()
			return v
		}
		v = result
	}
}

func (s *site) currentMetadata(md lir.Metadata) lir.Metadata {
	switch md := md.(type) {
	case *lir.Instruction:
		return lir.ValueMetadata(s.current(md))
	case *lir.ArgList:
		for i, v := range md.Values {
			if in, ok := v.(*lir.Instruction); ok {
				md.Values[i] = lir.ValueMetadata(s.current(in))
			}
		}
	}
	return md
}

// isUsed reports whether the result of the old call is the operand of an instruction.
func (s *site) isUsed() bool {
	if s.uses == nil {
		s.uses = map[lir.Value]bool{}
		note := func(in *lir.Instruction) bool {
			for _, v := range in.Operands() {
				s.uses[v] = true
			}
			return true
		}
		instructions(s.function)(note)
		for in := s.old; in != nil; in = in.Next() { // These are out of their block for now.
			note(in)
		}
	}
	return s.uses[s.old]
}
