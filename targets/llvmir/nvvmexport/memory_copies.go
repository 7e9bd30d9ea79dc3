package nvvmexport

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (x *emitter) copyOp(kind nvvm.Kind) bool {
	switch op := x.op; kind {
	case nvvm.KindCpAsync:
		o := nvvm.CpAsyncOp{Operation: op}
		size := strconv.FormatInt(o.Size(), 10)
		x.emit("cp.async."+o.Modifier().String()+".shared.global."+size+when(o.CpSize() != nil, ".s"), x.operands()...)
	case nvvm.KindCpAsyncCommitGroup:
		x.emit("cp.async.commit.group")
	case nvvm.KindCpAsyncWaitGroup:
		x.emit("cp.async.wait.group", x.i32(nvvm.CpAsyncWaitGroupOp{Operation: op}.N()))
	case nvvm.KindCpAsyncBulkCommitGroup:
		x.emit("cp.async.bulk.commit.group")
	case nvvm.KindCpAsyncBulkWaitGroup:
		o := nvvm.CpAsyncBulkWaitGroupOp{Operation: op}
		x.emit("cp.async.bulk.wait.group"+when(o.Read(), ".read"), x.i32(o.Group()))
	case nvvm.KindCpAsyncBulkPrefetch:
		o := nvvm.CpAsyncBulkPrefetchOp{Operation: op}
		x.emit("cp.async.bulk.prefetch.L2", x.withHint(x.list(o.SrcMem(), o.Size()), o.L2CacheHint())...)
	case nvvm.KindCpAsyncBulkGlobalToSharedCluster:
		x.bulkLoad(nvvm.CpAsyncBulkGlobalToSharedClusterOp{Operation: op})
	case nvvm.KindCpAsyncBulkSharedCTAToSharedCluster:
		o := nvvm.CpAsyncBulkSharedCTAToSharedClusterOp{Operation: op}
		x.emit("cp.async.bulk.shared.cta.to.cluster", x.list(o.DstMem(), o.Mbar(), o.SrcMem(), o.Size())...)
	case nvvm.KindCpAsyncBulkSharedCTAToGlobal:
		x.bulkStore(nvvm.CpAsyncBulkSharedCTAToGlobalOp{Operation: op})
	case nvvm.KindCpAsyncBulkTensorGlobalToSharedCluster:
		x.tensorLoad(nvvm.CpAsyncBulkTensorGlobalToSharedClusterOp{Operation: op})
	case nvvm.KindCpAsyncBulkTensorSharedCTAToGlobal:
		x.tensorStore(nvvm.CpAsyncBulkTensorSharedCTAToGlobalOp{Operation: op})
	case nvvm.KindCpAsyncBulkTensorPrefetch:
		o := nvvm.CpAsyncBulkTensorPrefetchOp{Operation: op}
		args := slices.Concat(x.list(o.TmaDescriptor()), x.values(o.Coordinates()), x.values(o.Im2colOffsets()))
		x.emit(tensorCopyName("prefetch", o.Mode(), o.Coordinates()), x.withHint(args, o.L2CacheHint())...)
	case nvvm.KindCpAsyncBulkTensorReduce:
		o := nvvm.CpAsyncBulkTensorReduceOp{Operation: op}
		args := append(x.list(o.SrcMem(), o.TmaDescriptor()), x.values(o.Coordinates())...)
		name := tensorCopyName("reduce."+o.RedKind().String(), o.Mode(), o.Coordinates())
		x.emit(name, x.withHint(args, o.L2CacheHint())...)
	default:
		return false
	}
	return true
}

func (x *emitter) list(operands ...*ir.Value) []lir.Value {
	values := make([]lir.Value, len(operands))
	for i, v := range operands {
		values[i] = x.value(v)
	}
	return values
}

// withHint appends an optional cache hint, and the flag that says whether it counts.
func (x *emitter) withHint(args []lir.Value, hint *ir.Value) []lir.Value {
	return append(args, x.valueOr(hint, x.i64(0)), x.i1(hint != nil))
}

// withMaskAndHint appends an optional multicast mask and cache hint, and then their flags.
func (x *emitter) withMaskAndHint(args []lir.Value, mask, hint *ir.Value) []lir.Value {
	return append(args, x.valueOr(mask, x.i16(0)), x.valueOr(hint, x.i64(0)), x.i1(mask != nil), x.i1(hint != nil))
}

func (x *emitter) bulkLoad(o nvvm.CpAsyncBulkGlobalToSharedClusterOp) {
	args := x.list(o.DstMem(), o.Mbar(), o.SrcMem(), o.Size())
	if isShared(o.DstMem()) {
		x.emit("cp.async.bulk.global.to.shared.cta", x.withHint(args, o.L2CacheHint())...)
		return
	}
	x.emit("cp.async.bulk.global.to.shared.cluster", x.withMaskAndHint(args, o.MulticastMask(), o.L2CacheHint())...)
}

func (x *emitter) bulkStore(o nvvm.CpAsyncBulkSharedCTAToGlobalOp) {
	args := x.withHint(x.list(o.DstMem(), o.SrcMem(), o.Size()), o.L2CacheHint())
	if o.ByteMask() != nil {
		args = append(args, x.value(o.ByteMask()))
	}
	x.emit("cp.async.bulk.shared.cta.to.global"+when(o.ByteMask() != nil, ".bytemask"), args...)
}

// tensorCopyName returns the name of an intrinsic of the tensor memory accelerator.
func tensorCopyName(action string, mode fmt.Stringer, coordinates ir.Operands) string {
	rank := len(coordinates)
	if strings.HasPrefix(mode.String(), "tile_") {
		rank = 2 // A gather or a scatter names one column and four rows of a matrix.
	}
	return "cp.async.bulk.tensor." + action + "." + withDots(mode) + "." + strconv.Itoa(rank) + "d"
}

func (x *emitter) tensorLoad(o nvvm.CpAsyncBulkTensorGlobalToSharedClusterOp) {
	if o.Predicate() != nil {
		x.guardedPTX(tensorLoadPTX(o))
		return
	}
	args := x.list(o.DstMem(), o.Mbar(), o.TmaDescriptor())
	args = slices.Concat(args, x.values(o.Coordinates()), x.values(o.Im2colOffsets()))
	if o.IsCTAOnly() {
		x.emit(tensorCopyName("g2s.cta", o.Mode(), o.Coordinates()), x.withHint(args, o.L2CacheHint())...)
		return
	}
	var groupSize int64 // 0 names no group.
	if o.GroupAttr() != nil {
		groupSize = int64(o.Group()) + 1
	}
	args = append(x.withMaskAndHint(args, o.MulticastMask(), o.L2CacheHint()), x.i32(groupSize))
	x.emit(tensorCopyName("g2s", o.Mode(), o.Coordinates()), args...)
}

func tensorLoadPTX(o nvvm.CpAsyncBulkTensorGlobalToSharedClusterOp) string {
	rank, offsets := len(o.Coordinates()), len(o.Im2colOffsets())
	text := "cp.async.bulk.tensor." + strconv.Itoa(rank) + "d.shared::cluster.global.mbarrier::complete_tx::bytes" +
		when(offsets > 0, ".im2col") + when(o.MulticastMask() != nil, ".multicast::cluster") +
		when(o.L2CacheHint() != nil, ".L2::cache_hint") + when(o.Group() == nvvm.CTAGroupKindCTA2, ".cta_group::2") +
		" [$0], [$1, {" + ptxRegisters(2, rank, ",") + "} ], [" + ptxRegisters(2+rank, 1, "") + "]" +
		when(offsets > 0, ",{"+ptxRegisters(3+rank, offsets, ",")+"}")
	// The mask and the hint are all that is left before the predicate.
	next := 3 + rank + offsets
	rest := len(o.Operation.Operands()) - 1 - next
	return text + when(rest > 0, ", "+ptxRegisters(next, rest, ", ")) + ";"
}

func (x *emitter) tensorStore(o nvvm.CpAsyncBulkTensorSharedCTAToGlobalOp) {
	if rank := len(o.Coordinates()); o.Predicate() != nil {
		x.guardedPTX("cp.async.bulk.tensor." + strconv.Itoa(rank) + "d.global.shared::cta.bulk_group [$0, {" +
			ptxRegisters(2, rank, ", ") + "} ], [$1];")
		return
	}
	args := append(x.list(o.SrcMem(), o.TmaDescriptor()), x.values(o.Coordinates())...)
	x.emit(tensorCopyName("s2g", o.Mode(), o.Coordinates()), x.withHint(args, o.L2CacheHint())...)
}

// ptxRegisters lists n operands of inline assembly, from the given one on.
func ptxRegisters(first, n int, separator string) string {
	names := make([]string, n)
	for i := range names {
		names[i] = "$" + strconv.Itoa(first+i)
	}
	return strings.Join(names, separator)
}
