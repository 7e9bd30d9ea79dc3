package nvvm

import "github.com/goir-dev/goir/ir"

const (
	maxTensorRank = 5
	minIm2ColRank = 3
	// A gather or a scatter names one column and four rows.
	fourRowCoordinates = 5
)

func attachCopies(info *ir.DialectInfo) {
	setVerifier(info, KindCpAsync, verifyAsyncCopy)
	setVerifier(info, KindCpAsyncBulkGlobalToSharedCluster, verifyBulkLoad)
	setVerifier(info, KindCpAsyncBulkTensorGlobalToSharedCluster, verifyTensorLoad)
	setVerifier(info, KindCpAsyncBulkTensorPrefetch, func(o CpAsyncBulkTensorPrefetchOp) error {
		return verifyLoadBox(o.Operation, o.Mode(), len(o.Coordinates()), len(o.Im2colOffsets()))
	})
	setVerifier(info, KindCpAsyncBulkTensorReduce, verifyTensorReduce)
	setVerifier(info, KindCpAsyncBulkTensorSharedCTAToGlobal, verifyTensorStore)
}

func verifyAsyncCopy(o CpAsyncOp) error {
	switch modifier, size := o.Modifier(), o.Size(); {
	case modifier != LoadCacheModifierKindCA && modifier != LoadCacheModifierKindCG:
		return o.Operation.Errorf("needs the cache modifier ca or cg, but has %s", modifier)
	case size != 4 && size != 8 && size != 16:
		return o.Operation.Errorf("copies 4, 8 or 16 bytes, not %d", size)
	case modifier == LoadCacheModifierKindCG && size != 16:
		return o.Operation.Errorf("with the cache modifier cg copies 16 bytes, not %d", size)
	}
	return nil
}

func verifyBulkLoad(o CpAsyncBulkGlobalToSharedClusterOp) error {
	if o.MulticastMask() != nil && spaceOf(o.DstMem()) == MemorySpaceShared {
		return o.Operation.Errorf("with a multicast mask needs a destination in address space 7")
	}
	return nil
}

func verifyTensorLoad(o CpAsyncBulkTensorGlobalToSharedClusterOp) error {
	if err := verifyTensorDestination(o); err != nil {
		return err
	}
	if mode := o.Mode(); o.Predicate() != nil && mode != TMALoadModeTILE && mode != TMALoadModeIM2COL {
		return o.Operation.Errorf("with a predicate needs the mode tile or im2col, but has %s", mode)
	}
	return verifyLoadBox(o.Operation, o.Mode(), len(o.Coordinates()), len(o.Im2colOffsets()))
}

func verifyTensorDestination(o CpAsyncBulkTensorGlobalToSharedClusterOp) error {
	op, inCluster := o.Operation, spaceOf(o.DstMem()) == MemorySpaceSharedCluster
	if !o.IsCTAOnly() {
		// With a predicate the copy is inline PTX, which takes either address space.
		if !inCluster && o.Predicate() == nil {
			return op.Errorf("needs a destination in address space 7, or 'isCTAOnly'")
		}
		return nil
	}
	switch {
	case o.Predicate() != nil:
		return op.Errorf("with 'isCTAOnly' cannot have a predicate")
	case inCluster:
		return op.Errorf("with 'isCTAOnly' needs a destination in address space 3")
	case o.MulticastMask() != nil:
		return op.Errorf("with 'isCTAOnly' cannot have a multicast mask")
	case o.GroupAttr() != nil:
		return op.Errorf("with 'isCTAOnly' cannot have a CTA group")
	}
	return nil
}

func verifyTensorStore(o CpAsyncBulkTensorSharedCTAToGlobalOp) error {
	if o.Predicate() != nil && (o.Mode() != TMAStoreModeTILE || o.L2CacheHint() != nil) {
		return o.Operation.Errorf("with a predicate needs the mode tile and no cache hint")
	}
	return verifyStoreBox(o.Operation, o.Mode(), len(o.Coordinates()))
}

func verifyTensorReduce(o CpAsyncBulkTensorReduceOp) error {
	if o.Mode() == TMAStoreModeTILESCATTER4 {
		return o.Operation.Errorf("does not support the mode %s", o.Mode())
	}
	return verifyStoreBox(o.Operation, o.Mode(), len(o.Coordinates()))
}

func verifyLoadBox(op *ir.Operation, mode TMALoadMode, coordinates, offsets int) error {
	least, wantOffsets := 1, 0
	switch mode {
	case TMALoadModeIM2COL:
		least, wantOffsets = minIm2ColRank, coordinates-2
	case TMALoadModeIM2COLW, TMALoadModeIM2COLW128:
		least, wantOffsets = minIm2ColRank, 2
	case TMALoadModeTILEGATHER4:
		least = fourRowCoordinates
	}
	if err := verifyBox(op, mode.String(), coordinates, least); err != nil {
		return err
	}
	if offsets != wantOffsets {
		return op.Errorf("in the mode %s needs %d im2col offsets, but has %d", mode, wantOffsets, offsets)
	}
	return nil
}

func verifyStoreBox(op *ir.Operation, mode TMAStoreMode, coordinates int) error {
	least := 1
	switch mode {
	case TMAStoreModeIM2COL:
		least = minIm2ColRank
	case TMAStoreModeTILESCATTER4:
		least = fourRowCoordinates
	}
	return verifyBox(op, mode.String(), coordinates, least)
}

func verifyBox(op *ir.Operation, mode string, coordinates, least int) error {
	switch {
	case least <= coordinates && coordinates <= maxTensorRank:
		return nil
	case least == maxTensorRank:
		return op.Errorf("in the mode %s needs %d coordinates, but has %d", mode, least, coordinates)
	}
	return op.Errorf("in the mode %s needs %d to %d coordinates, but has %d", mode, least, maxTensorRank, coordinates)
}
