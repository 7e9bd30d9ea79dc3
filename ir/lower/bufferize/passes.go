// Package bufferize holds the passes that turn operations on tensors into operations on memrefs.
//
// [OneShot] takes a function at a time, callees first. It decides which operands may share their buffer with a result,
// copies the others, infers the layout of every buffer, and then rewrites the operations. It frees nothing.
package bufferize

import (
	"errors"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/pass"
)

// Passes returns the passes of this package, for a [pass.Registry].
func Passes() []pass.Factory {
	return []pass.Factory{
		func() *pass.Pass { return OneShot(Options{}) },
		Linalg,
		ToMemRef,
		EmptyToAlloc,
		ElementwiseToLinalg,
	}
}

// A Layout says which memref type stands for a tensor whose buffer is made or used elsewhere.
type Layout uint8

// The layouts.
const (
	// InferredLayout is DynamicLayout, except that a function's result has the layout of the buffer that it returns.
	InferredLayout Layout = iota
	// IdentityLayout is contiguous and row-major. A buffer that may not be is copied.
	IdentityLayout
	// DynamicLayout leaves the offset and the strides open.
	DynamicLayout
)

// Options configures [OneShot].
type Options struct {
	// FunctionBoundaries also converts the signatures of functions, calls and returns, with the layout BoundaryLayout.
	FunctionBoundaries bool
	BoundaryLayout     Layout
	// AllowUnknownOps leaves operations that cannot be bufferized, rather than fail. Their tensors have UnknownLayout.
	AllowUnknownOps bool
	UnknownLayout   Layout
	// Dialects, unless empty, names the only dialects whose operations are bufferized.
	Dialects []string
	// CopyBeforeWrite skips the analysis: every operation writes to a new buffer.
	CopyBeforeWrite bool
	// AllowLoopAllocations silences the warning for a loop that passes a new buffer to its next iteration.
	AllowLoopAllocations bool
}

// A heuristic is the order in which operands get their turn to stay in place.
type heuristic uint8

const (
	bottomUp heuristic = iota
	topDown
)

// settings adds to the options those that only pipelines in text have.
type settings struct {
	Options
	order         heuristic
	alignment     int64
	checkParallel bool
	// restrict marks the to_tensor operations that remain, so that a later analysis accepts them.
	restrict bool
}

const defaultAlignment = 64

// OneShot returns the pass one-shot-bufferize.
func OneShot(options Options) *pass.Pass {
	s := &settings{Options: options, alignment: defaultAlignment, checkParallel: true}
	layouts := []string{"infer-layout-map", "identity-layout-map", "fully-dynamic-layout-map"}
	return &pass.Pass{
		Name: "one-shot-bufferize", Summary: "turn tensors into memrefs, updating them in place where that is safe",
		Dialects: []*ir.Dialect{bufferization.Dialect, linalg.Dialect},
		Options: []pass.Option{
			pass.Bool(&s.AllowLoopAllocations, "allow-return-allocs-from-loops", "do not warn of a loop that yields a new buffer"),
			pass.Bool(&s.AllowUnknownOps, "allow-unknown-ops", "leave operations that cannot be bufferized"),
			pass.Enum(&s.order, "analysis-heuristic", "which operations may work in place first", "bottom-up", "top-down"),
			pass.Int(&s.alignment, "buffer-alignment", "the alignment of new buffers in bytes, or 0 for none"),
			pass.Bool(&s.FunctionBoundaries, "bufferize-function-boundaries", "convert signatures, calls and returns too"),
			pass.Bool(&s.checkParallel, "check-parallel-regions", "give each parallel iteration its own scratch buffers"),
			pass.Bool(&s.CopyBeforeWrite, "copy-before-write", "skip the analysis, and write only to new buffers"),
			pass.Strings(&s.Dialects, "dialect-filter", "the only dialects to bufferize"),
			pass.Enum(&s.BoundaryLayout, "function-boundary-type-conversion", "the layout in signatures", layouts...),
			pass.Enum(&s.UnknownLayout, "unknown-type-conversion", "the layout of tensors that stay", layouts...),
		},
		Run: func(state *pass.State) error {
			if s.alignment < 0 || s.alignment&(s.alignment-1) != 0 {
				return errors.New("one-shot-bufferize: buffer-alignment must be a power of two, or 0")
			}
			return run(state, s)
		},
	}
}

// Linalg returns the pass linalg-bufferize, which makes each linalg operation write to a new buffer, and leaves the
// operations of other dialects on tensors.
func Linalg() *pass.Pass {
	s := &settings{
		Options: Options{
			Dialects: []string{"linalg", "bufferization"}, CopyBeforeWrite: true, AllowUnknownOps: true, UnknownLayout: IdentityLayout,
		},
		alignment: defaultAlignment, restrict: true,
	}
	return &pass.Pass{
		Name: "linalg-bufferize", Summary: "make linalg operations work on memrefs",
		Dialects: []*ir.Dialect{bufferization.Dialect},
		Run:      func(state *pass.State) error { return run(state, s) },
	}
}
