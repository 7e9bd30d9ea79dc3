// Package tensor is MLIR's tensor dialect: making, slicing and reshaping arrays that are values.
package tensor

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// hooks holds the hand-written parts of each operation.
var hooks = [...]struct {
	resultName string
	verify     func(*ir.Operation) error
}{
	KindBitcast:             {"", verifyBitcast},
	KindCast:                {"cast", verifyCast},
	KindCollapseShape:       {"collapsed", verifyCollapseShape},
	KindConcat:              {"concat", verifyConcat},
	KindDim:                 {"dim", nil},
	KindEmpty:               {"", verifyEmpty},
	KindExpandShape:         {"expanded", verifyExpandShape},
	KindExtract:             {"extracted", verifyExtract},
	KindExtractSlice:        {"extracted_slice", verifyExtractSlice},
	KindFromElements:        {"from_elements", verifyFromElements},
	KindGather:              {"gather", verifyGather},
	KindGenerate:            {"generated", verifyEmpty},
	KindInsert:              {"inserted", verifyInsert},
	KindInsertSlice:         {"inserted_slice", verifyInsertSlice},
	KindPad:                 {"padded", verifyPad},
	KindParallelInsertSlice: {"", verifyParallelInsertSlice},
	KindRank:                {"rank", nil},
	KindReshape:             {"reshape", verifyReshape},
	KindScatter:             {"scatter", verifyScatter},
	KindSplat:               {"splat", verifySplat},
}

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{Directives: []asm.Directive{mixed.Directive}})
	for kind := range hooks {
		h := &hooks[kind]
		info.OpAt(kind).Verify = h.verify
		if h.resultName != "" {
			asm.SetOpSyntax(info.OpAt(kind), &asm.OpSyntax{ResultName: func(*ir.Operation, int) string { return h.resultName }})
		}
	}
	info.OpAt(int(KindGenerate)).VerifyRegions = verifyElementBody
	info.OpAt(int(KindPad)).VerifyRegions = verifyElementBody
	rewrite.Attach(info, attachRewrites)
}
