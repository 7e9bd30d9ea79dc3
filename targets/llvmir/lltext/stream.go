package lltext

import (
	"errors"
	"io"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/parallel"
)

const (
	// bufferSize is what a printer of a large module starts with.
	bufferSize = 512 << 10
	// spillSize is the size from which a printer passes its text on in the middle of a piece.
	spillSize = bufferSize * 3 / 4
)

var errAbandoned = errors.New("another goroutine failed")

// A stream lets pieces that are printed side by side reach a writer in order. A printer that is ahead waits for its
// turn, so the text is never held whole.
type stream struct {
	w io.Writer

	mu      sync.Mutex
	changed sync.Cond
	turn    int   // the piece that may be written
	err     error // the first
}

// printAll writes the pieces to w, with a goroutine for each printer.
func printAll(w io.Writer, pieces []piece, printers []*printer) error {
	s := &stream{w: w}
	s.changed.L = &s.mu
	var taken atomic.Int64
	parallel.For(len(printers), len(printers), func(_, worker int) {
		p, returned := printers[worker], false
		defer func() {
			if !returned {
				_ = s.advance(0, errAbandoned) // Nobody may wait for a printer that panics.
			}
		}()
		for p.out = s; ; {
			if p.piece = int(taken.Add(1) - 1); p.piece >= len(pieces) {
				break
			}
			if pieces[p.piece](p); s.advance(1, p.flush()) != nil {
				break
			}
		}
		returned = true
	})
	return s.err
}

// await waits for the turn of a piece, or for an error.
func (s *stream) await(piece int) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.turn != piece && s.err == nil {
		s.changed.Wait()
	}
	return s.err
}

// advance moves the turn on by some pieces and records err, which may be nil. It returns the first error.
func (s *stream) advance(pieces int, err error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.turn += pieces; s.err == nil {
		s.err = err
	}
	s.changed.Broadcast()
	return s.err
}

// flush writes the buffer in its turn, and empties it.
func (p *printer) flush() error {
	err := p.out.await(p.piece)
	if err == nil && len(p.buf) > 0 {
		_, err = p.out.w.Write(p.buf)
	}
	p.buf = p.buf[:0]
	return err
}

// spill flushes a buffer that is nearly full. No caller may hold an offset into it.
func (p *printer) spill() {
	if len(p.buf) >= spillSize {
		_ = p.out.advance(0, p.flush()) // The stream keeps the error.
	}
}
