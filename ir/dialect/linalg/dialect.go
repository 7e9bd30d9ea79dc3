// Package linalg is MLIR's linalg dialect: perfect loop nests over tensors and memrefs, and changes of a tensor's layout.
//
// Most of its operations are structured: see [Structured].
package linalg

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{Directives: []asm.Directive{mixed.Directive}})
	info.VerifyAttr = verifyDialectAttr
	for i := range info.Def.Ops {
		op := info.OpAt(i)
		asm.SetOpSyntax(op, syntaxOf(Kind(i)))
		if op.Verify = verifierOf(Kind(i)); len(op.Def.Regions) > 0 {
			op.VerifyRegions = verifyStructured
		}
	}
	rewrite.Attach(info, attachRewrites)
}

func syntaxOf(k Kind) *asm.OpSyntax {
	results := func(name string) func(*ir.Operation, int) string {
		return func(_ *ir.Operation, i int) string {
			if i > 0 {
				return ""
			}
			return name
		}
	}
	switch k {
	case KindYield:
		return &asm.OpSyntax{Parse: parseYield, Print: printYield}
	case KindGeneric:
		return &asm.OpSyntax{Parse: parseGeneric, Print: printGeneric, ArgName: argName}
	case KindMap:
		return &asm.OpSyntax{Parse: parseMapOrReduce, Print: printMapOrReduce, ArgName: argName, ResultName: results("mapped")}
	case KindReduce:
		return &asm.OpSyntax{Parse: parseMapOrReduce, Print: printMapOrReduce, ArgName: argName, ResultName: results("reduced")}
	case KindTranspose:
		return &asm.OpSyntax{Parse: parseRearrangement, Print: printPrimitive, ResultName: results("transposed")}
	case KindBroadcast:
		return &asm.OpSyntax{Parse: parseRearrangement, Print: printPrimitive, ResultName: results("broadcasted")}
	case KindPack:
		return &asm.OpSyntax{ResultName: results("pack")}
	case KindUnPack:
		return &asm.OpSyntax{ResultName: results("unpack")}
	case KindIndex, KindSoftmax, KindWinogradFilterTransform, KindWinogradInputTransform, KindWinogradOutputTransform:
		return nil
	}
	return &asm.OpSyntax{Parse: parseNamed, Print: printNamed}
}

func verifierOf(k Kind) func(*ir.Operation) error {
	switch k {
	case KindYield:
		return verifyYield
	case KindIndex:
		return verifyIndex
	case KindMap:
		return verifyMap
	case KindReduce:
		return verifyReduce
	case KindTranspose:
		return verifyTranspose
	case KindBroadcast:
		return verifyBroadcast
	case KindMatmul, KindBatchMatmul, KindBatchReduceMatmul:
		return verifyMatmul
	case KindContract:
		return verifyContract
	case KindPack, KindUnPack:
		return verifyTiling
	case KindSoftmax:
		return verifySoftmax
	case KindWinogradFilterTransform:
		return verifyWinogradFilter
	case KindWinogradInputTransform:
		return verifyWinogradInput
	case KindWinogradOutputTransform:
		return verifyWinogradOutput
	case KindGeneric:
		return verifyRanked
	}
	return verifyNamed
}

// memoizedMaps names the attribute in which MLIR keeps the indexing maps that it has derived. It shows in the generic form.
const memoizedMaps = "linalg.memoized_indexing_maps"

func verifyDialectAttr(op *ir.Operation, attr ir.NamedAttr) error {
	if attr.Name != memoizedMaps {
		return op.PlainErrorf("attribute '%s' not supported by the linalg dialect", attr.Name)
	}
	return nil
}
