package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

// localNode is a quicker fields for the locations, variables and blocks that make up most of debug information. It prints
// nothing and reports false if n is of another kind, or has a rare field.
func (p *printer) localNode(n *lir.MDNode) bool {
	operands, ints := n.Operands(), n.Ints()
	switch n.Kind() {
	case lir.DILocation:
		if ints[2]|ints[3]|ints[4] != 0 {
			return false
		}
		if p.text("!DILocation(line: ").uint(ints[0]); ints[1] != 0 {
			p.text(", column: ").uint(ints[1])
		}
		if p.text(", scope: ").metadata(operands[0]); operands[1] != nil {
			p.text(", inlinedAt: ").metadata(operands[1])
		}
	case lir.DILocalVariable:
		name, isNamed := operands[1].(lir.MDString)
		if !isNamed || ints[2]|ints[3] != 0 || operands[4] != nil {
			return false
		}
		if p.text("!DILocalVariable(name: ").quoted(string(name)); ints[0] != 0 {
			p.text(", arg: ").uint(ints[0])
		}
		if p.text(", scope: ").metadata(operands[0]).fileAndLine(operands[2], ints[1]); operands[3] != nil {
			p.text(", type: ").metadata(operands[3])
		}
	case lir.DILexicalBlock:
		if p.text("!DILexicalBlock(scope: ").metadata(operands[1]).fileAndLine(operands[0], ints[0]); ints[1] != 0 {
			p.text(", column: ").uint(ints[1])
		}
	default:
		return false
	}
	return true
}

func (p *printer) fileAndLine(file lir.Metadata, line uint64) {
	if file != nil {
		p.text(", file: ").metadata(file)
	}
	if line != 0 {
		p.text(", line: ").uint(line)
	}
}
