// Package vector is MLIR's vector dialect: operations on vectors of any rank, and moving them to and from memory.
package vector

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// hooks holds the hand-written parts of each operation.
var hooks = [...]struct {
	parse  func(*asm.Parser, *ir.OpState)
	print  func(*asm.Printer, *ir.Operation)
	verify func(*ir.Operation) error
	infer  func(*ir.OpState) error
}{
	KindBitCast:             {verify: verifyBitCast},
	KindBroadcast:           {verify: verifyBroadcast},
	KindCompressStore:       {verify: verifyPackedAccess},
	KindConstantMask:        {verify: verifyConstantMask},
	KindContraction:         {parse: parseContraction, print: printContraction, verify: verifyContraction},
	KindCreateMask:          {verify: verifyCreateMask},
	KindExpandLoad:          {verify: verifyPackedAccess},
	KindExtract:             {verify: verifyExtract, infer: inferExtract},
	KindExtractStridedSlice: {verify: verifyExtractSlice},
	KindFromElements:        {parse: parseFromElements, print: printFromElements},
	KindGather:              {verify: verifyGather},
	KindInsert:              {verify: verifyInsert},
	KindInsertStridedSlice:  {verify: verifyInsertSlice},
	KindLoad:                {verify: verifyLoad},
	KindMask:                {parse: parseMask, print: printMask, verify: verifyMask},
	KindMaskedLoad:          {verify: verifyMaskedAccess},
	KindMaskedStore:         {verify: verifyMaskedAccess},
	KindMultiDimReduction:   {verify: verifyMultiReduction, infer: inferMultiReduction},
	KindOuterProduct:        {parse: parseOuterProduct, print: printOuterProduct, verify: verifyOuterProduct},
	KindReduction:           {verify: verifyReduction},
	KindScan:                {verify: verifyScan},
	KindScatter:             {verify: verifyScatter},
	KindShapeCast:           {verify: verifyShapeCast},
	KindShuffle:             {verify: verifyShuffle, infer: inferShuffle},
	KindStore:               {verify: verifyStore},
	KindToElements:          {infer: inferToElements},
	KindTransferRead:        {parse: parseTransferRead, print: printTransferRead, verify: verifyTransferRead},
	KindTransferWrite:       {parse: parseTransferWrite, print: printTransferWrite, verify: verifyTransferWrite},
	KindTranspose:           {verify: verifyTranspose},
	KindTypeCast:            {verify: verifyTypeCast},
}

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{Directives: []asm.Directive{mixed.Directive}, SelfContained: true})
	for kind := range hooks {
		h, op := &hooks[kind], info.OpAt(kind)
		op.Verify, op.InferResultTypes = h.verify, h.infer
		if h.parse != nil {
			asm.SetOpSyntax(op, &asm.OpSyntax{Parse: h.parse, Print: h.print})
		}
	}
	info.OpAt(int(KindExtract)).AcceptsResultType = holdSameElement
	info.OpAt(int(KindMask)).VerifyRegions = verifyMasked
	asm.SetOpSyntax(info.OpAt(int(KindVectorScale)), &asm.OpSyntax{
		ResultName: func(*ir.Operation, int) string { return "vscale" },
	})
	rewrite.Attach(info, attachRewrites)
}
