// Package llvmconv is what the lowerings to the llvm dialect share: the conversion of types, memref descriptors, and the
// pass around a list of patterns. A dialect's patterns lie in an internal package, so that both its own pass and
// convert-to-llvm can list them.
package llvmconv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A Pattern lowers the operations with one name, under the rules of [rewrite.ConversionPattern].
type Pattern struct {
	Root  string
	Lower func(r *Rewriter, op *ir.Operation) bool
}

// Options are those that all lowerings may have.
type Options struct {
	// IndexBits is the width of index. With 0 the data layout gives it.
	IndexBits int
	// BarePointers passes a memref to and from functions as one pointer.
	BarePointers bool
	// Legality, if not nil, classifies the operations that are neither of the llvm dialect nor casts. Otherwise all
	// are [rewrite.Tolerated].
	Legality func(*ir.Operation) rewrite.Legality
}

// IndexBitsOption returns the option index-bitwidth.
func IndexBitsOption(bits *int) pass.Option {
	return pass.Int(bits, "index-bitwidth", "the width of index; with 0 the data layout gives it")
}

// maxIndexBits is the widest integer of LLVM IR.
const maxIndexBits = 1 << 23

// Run lowers what the pass's operation holds. It does not call [pass.State.Unchanged].
func Run(s *pass.State, options Options, patterns []Pattern) error {
	root := s.Op()
	types := &Types{Layout: llvm.DataLayoutAt(root), BarePointers: options.BarePointers, known: map[ir.Type]ir.Type{}}
	bits := options.IndexBits
	if bits == 0 {
		bits = types.Layout.IndexBits(root.Context())
	}
	if bits <= 0 || bits > maxIndexBits {
		return root.PlainErrorf("index cannot be %d bits wide", bits)
	}
	types.IndexType = root.Context().Int(bits)

	r := &Rewriter{Builder: Builder{Types: types}, root: root}
	pins := &emit.Pins{Root: root}
	conversion := rewrite.Conversion{Types: types, Legality: func(op *ir.Operation) rewrite.Legality { return options.legality(op, pins) }}
	for _, p := range patterns {
		convert := func(inner *rewrite.ConversionRewriter, op *ir.Operation) bool {
			r.ConversionRewriter, r.B, r.Loc, r.op = inner, inner.Builder, op.Loc(), op
			return p.Lower(r, op)
		}
		conversion.Patterns = append(conversion.Patterns, rewrite.ConversionPattern{Root: p.Root, Convert: convert})
	}
	_, err := conversion.Apply(s.Context(), root)
	return err
}

func (o Options) legality(op *ir.Operation, pins *emit.Pins) rewrite.Legality {
	switch {
	case op.Info().DialectName() == llvm.Dialect.Name || builtin.KindOf(op) == builtin.KindUnrealizedConversionCast || pins.Hold(op):
		return rewrite.Legal
	case o.Legality != nil:
		return o.Legality(op)
	}
	return rewrite.Tolerated
}
