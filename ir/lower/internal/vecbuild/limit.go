package vecbuild

import "github.com/goir-dev/goir/ir"

// CheckUnrolling returns an error at op unless a shape is [WithinLimit].
func CheckUnrolling(op *ir.Operation, shape []int64) error {
	switch c := op.Context(); {
	case len(shape) > maxRank:
		return op.Errorf("cannot be unrolled in more than %d dimensions", maxRank)
	case !WithinLimit(c, shape):
		return op.Errorf("cannot be unrolled: %v", c.Limits.Exceeded(ir.LimitVectorLanes))
	}
	return nil
}
