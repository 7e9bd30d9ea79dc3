package llvmverify

import "github.com/goir-dev/goir/targets/llvmir/lir"

// Dominance lets the tests, which need the later layer of the text format, see the dominator tree.
func Dominance(f *lir.Function) func(a, b *lir.Block) bool {
	var d dominators
	d.find(f)
	return d.dominates
}
