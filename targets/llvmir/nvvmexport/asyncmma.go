package nvvmexport

import (
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// asyncMatrixOp exports a wgmma or tcgen05.mma operation, and reports whether it is one.
func (x *emitter) asyncMatrixOp(kind nvvm.Kind) bool {
	switch kind {
	case nvvm.KindWgmmaFenceAligned:
		x.emit("wgmma.fence.sync.aligned")
	case nvvm.KindWgmmaGroupSyncAligned:
		x.emit("wgmma.commit_group.sync.aligned")
	case nvvm.KindWgmmaWaitGroupSync:
		x.emit("wgmma.wait_group.sync.aligned", x.i64(nvvm.WgmmaWaitGroupSyncOp{Operation: x.op}.Group()))
	case nvvm.KindWgmmaMmaAsync:
		x.warpgroupProduct(nvvm.WgmmaMmaAsyncOp{Operation: x.op})
	case nvvm.KindTcgen05MMA:
		x.tensorProduct("tcgen05.mma", nvvm.Tcgen05MMAOp{Operation: x.op})
	case nvvm.KindTcgen05MMASparse:
		x.tensorProduct("tcgen05.mma.sp", nvvm.Tcgen05MMASparseOp{Operation: x.op})
	case nvvm.KindTcgen05MMABlockScale:
		x.scaledTensorProduct("tcgen05.mma", nvvm.Tcgen05MMABlockScaleOp{Operation: x.op})
	case nvvm.KindTcgen05MMASparseBlockScale:
		x.scaledTensorProduct("tcgen05.mma.sp", nvvm.Tcgen05MMASparseBlockScaleOp{Operation: x.op})
	case nvvm.KindTcgen05MMAWs:
		x.stationaryProduct("tcgen05.mma.ws", nvvm.Tcgen05MMAWsOp{Operation: x.op})
	case nvvm.KindTcgen05MMAWsSparse:
		x.stationaryProduct("tcgen05.mma.ws.sp", nvvm.Tcgen05MMAWsSparseOp{Operation: x.op})
	case nvvm.KindTcgen05MmaSmemDesc:
		x.sharedDescriptor(nvvm.Tcgen05MmaSmemDescOp{Operation: x.op})
	default:
		return false
	}
	return true
}

// warpgroupProduct has no intrinsic to call. It writes the inline assembly that MLIR's --convert-nvvm-to-llvm does.
func (x *emitter) warpgroupProduct(op nvvm.WgmmaMmaAsyncOp) {
	immediates := []lir.Value{x.i32(int64(op.ScaleD()))}
	if op.TypeD() != nvvm.WGMMATypesS32 {
		immediates = append(immediates, x.signedOne(op.ScaleA()), x.signedOne(op.ScaleB()))
	}
	if op.TypeA() == nvvm.WGMMATypesF16 || op.TypeA() == nvvm.WGMMATypesBf16 {
		// These say whether to transpose, and B is read by columns if it is not.
		immediates = append(immediates, x.i32(int64(op.LayoutA())), x.i32(1-int64(op.LayoutB())))
	}

	a := x.newAssembly(nil, nil)
	for i := range a.addArg(op.Inouts()) {
		a.constraints = append(a.constraints, strconv.Itoa(i))
	}
	for _, descriptor := range []*ir.Value{op.DescriptorA(), op.DescriptorB()} {
		class := "l"
		if isImmediate(descriptor, a.addArg(descriptor)[0]) {
			class = "n"
		}
		a.constraints = append(a.constraints, class)
	}
	for _, immediate := range immediates {
		a.args, a.constraints = append(a.args, immediate), append(a.constraints, "n")
	}
	a.finish(warpgroupPTX(op, len(a.outputs), len(immediates)), nil, nil)
}

func (x *emitter) signedOne(scale nvvm.WGMMAScaleIn) lir.Value {
	if scale == nvvm.WGMMAScaleInNeg {
		return x.i32(-1)
	}
	return x.i32(1)
}

// warpgroupPTX returns the assembly of op. Its operands are the registers as outputs, the same as
// inputs, two descriptors and the immediates.
func warpgroupPTX(op nvvm.WgmmaMmaAsyncOp, registers, immediates int) string {
	operand := func(i int) string { return "$" + strconv.Itoa(i) }
	outputs := make([]string, registers)
	for i := range outputs {
		outputs[i] = operand(i)
	}
	descriptors, first := 2*registers, 2*registers+2
	text := "{\n.reg .pred p;\nsetp.ne.b32 p, " + operand(first) + ", 0;\nwgmma.mma_async.sync.aligned" +
		geometry(op.Shape()) + dotted(op.TypeD()) + dotted(op.TypeA()) + dotted(op.TypeB()) +
		saturation(op.Satfinite()) + " {" + strings.Join(outputs, ", ") + "}, " +
		operand(descriptors) + ", " + operand(descriptors+1) + ", p"
	for i := first + 1; i < first+immediates; i += 2 {
		text += ", " + operand(i) + ",  " + operand(i+1)
	}
	return text + ";\n}\n"
}

// A collected is any tcgen05.mma operation. The enums of these have the values that the intrinsics take.
type collected interface {
	MatrixA() *ir.Value
	CollectorOp() nvvm.Tcgen05MMACollectorOp
}

// sourceOfA names the memory that holds matrix A: a pointer is to tensor memory, and a descriptor is of shared memory.
func sourceOfA(op collected) string {
	if ir.Is[*llvm.PointerType](op.MatrixA().Type()) {
		return ".tensor"
	}
	return ".shared"
}

// groupSize returns the number of CTAs in a group.
func groupSize(group nvvm.CTAGroupKind) int64 { return int64(group) + 1 }

type tensorProduct interface {
	collected
	Kind() nvvm.Tcgen05MMAKind
	CtaGroup() nvvm.CTAGroupKind
	ScaleInputD() *ir.Value
	DisableOutputLane() *ir.Value
	AShift() bool
}

func (x *emitter) tensorProduct(name string, op tensorProduct) {
	name += sourceOfA(op) + when(op.ScaleInputD() != nil, ".scale_d")
	args := append(x.operands(), x.i32(int64(op.Kind())))
	if size := groupSize(op.CtaGroup()); op.DisableOutputLane() != nil {
		name += ".disable_output_lane.cg" + decimal(size)
	} else {
		args = append(args, x.i32(size))
	}
	x.emit(name+when(op.AShift(), ".ashift"), append(args, x.i32(int64(op.CollectorOp())))...)
}

type scaledTensorProduct interface {
	collected
	Kind() nvvm.MMABlockScaleKind
	CtaGroup() nvvm.CTAGroupKind
	BlockScale() nvvm.Tcgen05MMABlockScale
}

func (x *emitter) scaledTensorProduct(name string, op scaledTensorProduct) {
	name += sourceOfA(op) + dotted(op.Kind()) + ".block_scale" +
		when(op.BlockScale() != nvvm.Tcgen05MMABlockScaleDEFAULT, dotted(op.BlockScale()))
	x.emit(name, append(x.operands(), x.i32(groupSize(op.CtaGroup())), x.i32(int64(op.CollectorOp())))...)
}

type stationaryProduct interface {
	collected
	Kind() nvvm.Tcgen05MMAKind
	CollectorBBuffer() nvvm.Tcgen05MMACollectorBBuffer
	ZeroColMask() *ir.Value
}

func (x *emitter) stationaryProduct(name string, op stationaryProduct) {
	name += sourceOfA(op) + when(op.ZeroColMask() != nil, ".zero_col_mask")
	kind, buffer, usage := x.i32(int64(op.Kind())), x.i32(int64(op.CollectorBBuffer())), x.i32(int64(op.CollectorOp()))
	x.emit(name, append(x.operands(), kind, buffer, usage)...)
}

// sharedDescriptor packs the bit fields that describe a matrix in shared memory.
func (x *emitter) sharedDescriptor(op nvvm.Tcgen05MmaSmemDescOp) {
	descriptor := x.i64(0)
	pack := func(field lir.Value, start, width int64) {
		field = x.b.Binary(lir.And, 0, x.b.IntCast(field, x.ctx.IntType(32), false), x.i32(1<<width-1))
		field = x.b.Binary(lir.Shl, 0, x.b.IntCast(field, x.ctx.IntType(64), false), x.i64(start))
		descriptor = x.b.Binary(lir.Or, 0, descriptor, field)
	}
	pack(x.value(op.StartAddr()), 0, 14)
	pack(x.value(op.LeadingDimOffset()), 16, 14)
	pack(x.value(op.StrideDimOffset()), 32, 14)
	pack(x.i32(1), 46, 3) // fixed by PTX
	pack(x.value(op.BaseOffset()), 49, 3)
	pack(x.value(op.LeadingDimMode()), 52, 1)
	pack(x.value(op.SwizzleMode()), 61, 3)
	x.setResult(descriptor)
}
