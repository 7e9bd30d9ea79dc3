// Package rocdl is the dialect of the intrinsics of AMD's GPUs, and of the attributes that make a function a kernel.
package rocdl

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// The attributes that an llvm.func may have.
const (
	KernelAttrName               = "rocdl.kernel"                   // unit
	FlatWorkGroupSizeAttrName    = "rocdl.flat_work_group_size"     // a string, "least,most"
	MaxFlatWorkGroupSizeAttrName = "rocdl.max_flat_work_group_size" // an integer
	ReqdWorkGroupSizeAttrName    = "rocdl.reqd_work_group_size"     // a dense array of i32
	UniformWorkGroupSizeAttrName = "rocdl.uniform_work_group_size"  // a boolean
	UnsafeFPAtomicsAttrName      = "rocdl.unsafe_fp_atomics"        // a boolean
	WavesPerEUAttrName           = "rocdl.waves_per_eu"             // an integer
)

// The unit attributes that an access to memory may have.
const (
	IgnoreDenormalModeAttrName  = "rocdl.ignore_denormal_mode"
	LastUseAttrName             = "rocdl.last_use"
	NoFineGrainedMemoryAttrName = "rocdl.no_fine_grained_memory"
	NoRemoteMemoryAttrName      = "rocdl.no_remote_memory"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	info.VerifyAttr = verifyDiscardableAttr
	asm.SetOpSyntax(info.OpAt(int(KindRawBufferLoad)), &asm.OpSyntax{Parse: parseBufferLoad, Print: printBufferLoad})
	write := &asm.OpSyntax{Parse: parseBufferWrite, Print: printBufferWrite}
	for _, kind := range []Kind{
		KindRawBufferStore,
		KindRawBufferAtomicFAdd, KindRawBufferAtomicFMax, KindRawBufferAtomicSMax, KindRawBufferAtomicUMin,
	} {
		asm.SetOpSyntax(info.OpAt(int(kind)), write)
	}
	rewrite.Attach(info, func(h *rewrite.DialectHooks) { h.Inliner = ods.InlineAnywhere() })
}

func verifyDiscardableAttr(op *ir.Operation, attr ir.NamedAttr) error {
	if attr.Name == KernelAttrName && llvm.KindOf(op) != llvm.KindFunc {
		return op.PlainErrorf("'%q' attribute attached to unexpected op", attr.Name)
	}
	return nil
}
