package llvmverify

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// inlineAsm checks the arguments, the results and the targets against the constraints.
func (c *checker) inlineAsm(in *lir.Instruction, asm *lir.InlineAsm) {
	args, inputs, outputs, labels := in.Args(), 0, 0, 0
	for constraint := range strings.SplitSeq(asm.Constraints, ",") {
		indirect := strings.HasPrefix(strings.TrimPrefix(constraint, "="), "*")
		switch {
		case constraint == "" || constraint[0] == '~':
		case constraint[0] == '=' && !indirect:
			outputs++
		case constraint[0] == '!':
			labels++
		default:
			if i := inputs; i < len(args) &&
				(indirect != in.Call().Attrs.Param(i).Has(lir.AttrElementType) || indirect &&
					!isPointer(args[i].Type())) {
				c.failf("operand #%d must be a pointer with 'elementtype' exactly if its constraint, %q, is indirect",
					i, constraint)
			}
			inputs++
		}
	}
	indirectTargets := 0
	if in.Op() == lir.CallBr {
		indirectTargets = len(in.Operands()) - len(args) - 2
	}
	c.check(labels == indirectTargets, "there must be a label constraint for each indirect target of a callbr, and no other")
	c.check(inputs == len(args), "inline assembly must have an input constraint for each argument, and no other")
	results := uint64(1)
	if t := in.Type(); isVoid(t) {
		results = 0
	} else if t.Kind() == lir.StructKind {
		results = t.Len()
	}
	c.check(results == uint64(outputs), "inline assembly must have an output constraint for each result, and no other")
}
