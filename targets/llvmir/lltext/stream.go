package lltext

import (
	"errors"
	"io"
	"iter"
	"sync"

	"github.com/goir-dev/goir/internal/parallel"
)

const (
	// bufferSize is what a printer of a large module starts with.
	bufferSize = 128 << 10
	// spillSize is the size from which a printer passes its text on in the middle of a piece.
	spillSize = 4 * bufferSize
	// parkedPerPrinter bounds the pieces that are printed but cannot be written yet.
	parkedPerPrinter = 3
)

var errAbandoned = errors.New("another goroutine failed")

// A stream lets pieces that are printed side by side reach a writer in order. A printer that is a little ahead parks its
// text, and one that is far ahead waits, so the text is never held whole.
type stream struct {
	w         io.Writer
	maxParked int

	source   sync.Mutex // guards the next two
	next     func() (piece, bool)
	numTaken int

	mu      sync.Mutex
	changed sync.Cond
	turn    int            // the piece that may be written
	parked  map[int][]byte // by piece
	spare   [][]byte
	err     error // the first
}

// printAll writes the pieces to w, with a goroutine for each printer.
func printAll(w io.Writer, pieces iter.Seq[piece], printers []*printer) error {
	s := &stream{w: w, maxParked: parkedPerPrinter * len(printers)}
	s.changed.L = &s.mu
	if len(printers) == 1 {
		pieces(func(emit piece) bool {
			s.numTaken++
			return s.print(printers[0], emit, s.numTaken-1)
		})
		return s.err
	}
	// The caller may be locked to its thread, and goroutines can then not share an iterator with it.
	outcome := make(chan any)
	go func() {
		defer func() { outcome <- recover() }()
		s.printSideBySide(pieces, printers)
	}()
	if cause := <-outcome; cause != nil {
		panic(cause)
	}
	return s.err
}

func (s *stream) printSideBySide(pieces iter.Seq[piece], printers []*printer) {
	next, stop := iter.Pull(pieces)
	defer stop()
	s.next, s.parked = next, map[int][]byte{}
	parallel.For(len(printers), len(printers), func(_, worker int) {
		returned := false
		defer func() {
			if !returned {
				s.fail(errAbandoned) // Nobody may wait for a printer that panics.
			}
		}()
		for emit, index := s.take(); emit != nil && s.print(printers[worker], emit, index); {
			emit, index = s.take()
		}
		returned = true
	})
}

// take returns the next piece, or nil.
func (s *stream) take() (emit piece, index int) {
	s.source.Lock()
	defer s.source.Unlock()
	emit, _ = s.next()
	s.numTaken++
	return emit, s.numTaken - 1
}

// print prints a piece and passes it on. It reports false if the stream has failed.
func (s *stream) print(p *printer, emit piece, index int) bool {
	p.out, p.piece = s, index
	emit(p)
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.turn != index && len(s.parked) >= s.maxParked && s.err == nil {
		s.changed.Wait()
	}
	if s.turn != index {
		s.parked[index], p.buf = p.buf, s.spareBuffer()
		return s.err == nil
	}
	s.write(p.buf)
	p.buf = p.buf[:0]
	for s.turn++; s.parked[s.turn] != nil; s.turn++ {
		text := s.parked[s.turn]
		delete(s.parked, s.turn)
		s.write(text)
		s.spare = append(s.spare, text[:0])
	}
	s.changed.Broadcast()
	return s.err == nil
}

func (s *stream) spareBuffer() (buf []byte) {
	last := len(s.spare) - 1
	if last < 0 {
		return make([]byte, 0, bufferSize)
	}
	buf, s.spare = s.spare[last], s.spare[:last]
	return buf
}

// write writes text of the piece whose turn it is, unless the stream has failed. It lets go of the lock meanwhile.
func (s *stream) write(text []byte) {
	if s.err != nil || len(text) == 0 {
		return
	}
	s.mu.Unlock()
	defer s.mu.Lock()
	if _, err := s.w.Write(text); err != nil {
		s.fail(err)
	}
}

func (s *stream) fail(err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		s.err = err
	}
	s.changed.Broadcast()
}

// spill writes a long text in its turn. No caller may hold an offset into the buffer.
func (p *printer) spill() {
	if len(p.buf) >= spillSize {
		p.out.spill(p)
	}
}

func (s *stream) spill(p *printer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.turn != p.piece && s.err == nil {
		s.changed.Wait()
	}
	s.write(p.buf)
	p.buf = p.buf[:0]
}
