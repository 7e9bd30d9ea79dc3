package ir

import (
	"bytes"
	"math"
	"slices"
	"sync"
)

// MaxSourceSize is the most bytes that locations can address in one [Source].
const MaxSourceSize = math.MaxUint32

// A Source is an input, or a stretch of one, that locations point into.
type Source struct {
	// OnRelease, if not nil, is given the bytes of each [Source.Release], possibly on several goroutines. They must stay
	// readable: the owner of a mapped file can drop their pages.
	OnRelease func(data []byte)

	name      string
	data      []byte
	firstLine int
	anchor    LocationAttr

	once       sync.Once
	lineStarts []uint32
}

// NewSource returns a source. The data is retained and must not change.
func NewSource(name string, data []byte) *Source { return NewSourceAt(name, data, 1) }

// NewSourceAt returns a source that is a stretch of a file, starting on the file's line firstLine.
func NewSourceAt(name string, data []byte, firstLine int) *Source {
	s := &Source{name: name, data: data, firstLine: firstLine}
	s.anchor.kind, s.anchor.source = sourceLoc, s
	return s
}

// Name returns the name of the file.
func (s *Source) Name() string { return s.name }

// Data returns the bytes.
func (s *Source) Data() []byte { return s.data }

// Release says that the bytes from start up to end have been read, and are unlikely to be needed again.
func (s *Source) Release(start, end int) {
	if s.OnRelease != nil {
		s.OnRelease(s.data[start:end])
	}
}

// Loc returns the location of a byte.
func (s *Source) Loc(offset int) Location { return Location{&s.anchor, uint32(offset)} }

func (s *Source) starts() []uint32 {
	s.once.Do(func() {
		s.lineStarts = make([]uint32, 1, 1+bytes.Count(s.data, []byte{'\n'}))
		end := 0
		for line := range bytes.Lines(s.data) {
			if end += len(line); line[len(line)-1] == '\n' {
				s.lineStarts = append(s.lineStarts, uint32(end))
			}
		}
	})
	return s.lineStarts
}

// LineColumn returns the line and the column of a byte, counted from 1.
func (s *Source) LineColumn(offset int) (line, column int) {
	starts := s.starts()
	i, exact := slices.BinarySearch(starts, uint32(offset))
	if !exact {
		i--
	}
	return s.firstLine + i, offset - int(starts[i]) + 1
}

// Line returns the text of a line without its ending, and whether the source has that line.
func (s *Source) Line(line int) ([]byte, bool) {
	starts, i := s.starts(), line-s.firstLine
	if i < 0 || i >= len(starts) {
		return nil, false
	}
	text, _, _ := bytes.Cut(s.data[starts[i]:], []byte{'\n'})
	return bytes.TrimSuffix(text, []byte{'\r'}), true
}
