package lir

import "errors"

// A BodyReader gives a deferred function its body, once. The body lasts until the reader's next call, which builds in the
// same storage. A reader is for one goroutine. It reports false, and is then of no further use, if the body is faulty or
// cannot be dealt with apart from the others.
type BodyReader func(*Function) bool

// ErrDeferred says that work on a module with deferred bodies was given up, without any diagnostic. Reading the module
// again with its bodies gives the result, or the real error.
var ErrDeferred = errors.New("the module must be read with its function bodies")

// HasBody reports whether f is a definition. It is safe while another goroutine reads the deferred body of f.
func (f *Function) HasBody() bool { return f.Deferred || len(f.Blocks) > 0 }

// ReuseFor takes the body from the function of the last call, and makes its storage that of f, which has no blocks yet.
// All that b has built is overwritten.
func (b *Builder) ReuseFor(f *Function) {
	if last := b.borrower; last != nil {
		f.blocks, f.names = last.blocks, last.names[:0]
		last.Blocks, last.blocks, last.names, last.taken = nil, slab[Block]{}, nil, nil
	}
	b.borrower = f
	f.blocks.rewind()
	b.instructions.rewind()
	b.operands.rewind()
	b.extras.rewind()
	b.indices.rewind()
	b.params.rewind()
}
