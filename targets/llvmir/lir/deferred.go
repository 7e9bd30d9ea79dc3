package lir

import "errors"

// A BodyReader gives bodies to the first few of some deferred functions, each once, and returns their number. The bodies
// last until the reader's next call, which builds in the same storage. A reader is for one goroutine. It returns zero, and
// is then of no further use, if a body is faulty or cannot be dealt with apart from the others.
type BodyReader func([]*Function) int

// ErrDeferred says that work on a module with deferred bodies was given up, without any diagnostic. Reading the module
// again with its bodies gives the result, or the real error.
var ErrDeferred = errors.New("the module must be read with its function bodies")

// HasBody reports whether f is a definition. It is safe while another goroutine reads the deferred body of f.
func (f *Function) HasBody() bool { return f.Deferred || len(f.Blocks) > 0 }

// BodyReader returns a reader that calls read for each function, which must build the body with b and report whether that
// worked. Each call of the reader overwrites all that b has built.
func (b *Builder) BodyReader(read func(*Function) bool) BodyReader {
	// Small bodies go through each step together, while its code is in the cache. Large ones would push out the data.
	const enoughLocals = 512
	var (
		borrowers []*Function
		blocks    slab[Block]
		names     [][]string // by the place of a borrower
	)
	return func(functions []*Function) int {
		for i, f := range borrowers {
			names[i], f.Blocks, f.names, f.taken = f.names[:0], nil, nil, nil
		}
		borrowers = borrowers[:0]
		blocks.rewind()
		b.instructions.rewind()
		b.operands.rewind()
		b.extras.rewind()
		b.indices.rewind()
		b.params.rewind()
		for i, locals := 0, 0; i < len(functions) && locals < enoughLocals; i++ {
			if i == len(names) {
				names = append(names, nil)
			}
			f := functions[i]
			borrowers, f.blocks, f.names = append(borrowers, f), blocks, names[i]
			if !read(f) {
				return 0
			}
			blocks, f.blocks, locals = f.blocks, slab[Block]{}, locals+f.NumLocals()
		}
		return len(borrowers)
	}
}
