package llvmupgrade

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// debugInfoVersion is the one version of debug metadata that LLVM reads.
const debugInfoVersion = 3

// stripTBAA removes all access tags, and reports whether there were any.
func (u *upgrader) stripTBAA() (found bool) {
	for _, f := range u.module.Functions {
		for in := range instructions(f) {
			found = detach(in, lir.KindTBAA) || found
		}
	}
	return found
}

type hasMetadata interface {
	Metadata(lir.MDKind) *lir.MDNode
	SetMetadata(lir.MDKind, *lir.MDNode)
}

// detach removes an attachment, and reports whether it was there.
func detach[T hasMetadata](from T, kind lir.MDKind) bool {
	if from.Metadata(kind) == nil {
		return false
	}
	from.SetMetadata(kind, nil)
	return true
}

// stripDebugInfo removes all debug information, and reports whether there was any.
func (u *upgrader) stripDebugInfo() bool {
	var found atomic.Bool
	note := func(removed bool) {
		if removed {
			found.Store(true)
		}
	}
	u.module.RemoveNamedMetadata(func(name string) bool {
		unwanted := strings.HasPrefix(name, "llvm.dbg.") || name == "llvm.gcov"
		note(unwanted)
		return unwanted
	})
	for _, v := range u.module.Variables {
		note(detach(v, lir.KindDbg))
	}
	u.eachFunction(func(f *lir.Function) {
		if note(detach(f, lir.KindDbg)); !u.debugInBodies.Load() {
			return
		}
		loops := loopStripper{ctx: u.ctx}
		for _, block := range f.Blocks {
			for in := block.TakeInstructions(); in != nil; {
				next := in.Next()
				if in.Op().IsDebugRecord() {
					note(true)
				} else {
					block.Append(in)
					note(detach(in, lir.KindDbg))
					note(detach(in, lir.KindDIAssignID))
					note(detach(in, u.allocationSite))
					note(loops.strip(in))
				}
				in = next
			}
		}
	})
	return found.Load()
}

// mayHaveDebugInfo is false for all the instructions of a usual program that was compiled without it.
func (u *upgrader) mayHaveDebugInfo(in *lir.Instruction) bool {
	return in.Loc != nil || in.Op().IsDebugRecord() || in.HasMetadata() &&
		(cmp.Or(in.Metadata(lir.KindDIAssignID), in.Metadata(u.allocationSite)) != nil ||
			mayHoldLocation(in.Metadata(lir.KindLoop)))
}

// mayHoldLocation is false for no loop, and for one whose properties hold only names and numbers.
func mayHoldLocation(loop *lir.MDNode) bool {
	isNode := func(md lir.Metadata) bool { _, ok := md.(*lir.MDNode); return ok }
	return loop != nil && (loop.Kind() != lir.Tuple || slices.ContainsFunc(loop.Operands(), func(md lir.Metadata) bool {
		n, ok := md.(*lir.MDNode)
		return ok && n != loop && (n.Kind() != lir.Tuple || slices.ContainsFunc(n.Operands(), isNode))
	}))
}

// A loopStripper takes the locations out of the loop metadata of one function.
type loopStripper struct {
	ctx  *lir.Context
	done map[*lir.MDNode]*lir.MDNode
}

// strip reports whether the instruction had loop metadata with a location.
func (s *loopStripper) strip(in *lir.Instruction) bool {
	id := in.Metadata(lir.KindLoop)
	if id == nil {
		return false
	}
	if s.done == nil {
		s.done = map[*lir.MDNode]*lir.MDNode{}
	}
	stripped := s.withoutLocations(id, 0)
	if stripped != id {
		in.SetMetadata(lir.KindLoop, stripped)
	}
	return stripped != id
}

// maxLoopNesting is far above the depth of any hints for the loops that follow from a transformation.
const maxLoopNesting = 100

// withoutLocations returns n without the locations in it, or nil if it held nothing else.
func (s *loopStripper) withoutLocations(n *lir.MDNode, depth int) *lir.MDNode {
	if n.Kind() == lir.DILocation {
		return nil
	}
	if known, ok := s.done[n]; ok {
		return known
	}
	s.done[n] = n
	fields := n.Operands()
	if n.Kind() != lir.Tuple || len(fields) == 0 || depth > maxLoopNesting {
		return n
	}
	isID := fields[0] == lir.Metadata(n)
	if isID {
		fields = fields[1:]
	}
	var kept []lir.Metadata
	for _, md := range fields {
		if inner, ok := md.(*lir.MDNode); !ok {
			kept = append(kept, md)
		} else if inner = s.withoutLocations(inner, depth+1); inner != nil {
			kept = append(kept, inner)
		}
	}
	switch {
	case slices.Equal(kept, fields):
	case len(kept) == 0:
		s.done[n] = nil
	case isID:
		s.done[n] = s.ctx.SelfTuple(kept...)
	case n.IsDistinct():
		s.done[n] = s.ctx.DistinctTuple(kept...)
	default:
		s.done[n] = s.ctx.Tuple(kept...)
	}
	return s.done[n]
}
