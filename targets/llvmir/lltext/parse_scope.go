package lltext

import "strconv"

// A symbol is a name, or if that is empty, a number.
type symbol struct {
	name   string
	number uint32
}

// A mention is a symbol at a position.
type mention struct {
	symbol
	pos int
}

func (s symbol) String() string {
	if s.name == "" {
		return strconv.FormatUint(uint64(s.number), 10)
	}
	var p printer
	return string(p.name(s.name).buf)
}

// mention returns the name that the lexer is at.
func (l *lexer) mention() mention {
	if l.text != "" {
		return mention{symbol{name: l.text}, l.pos}
	}
	return mention{symbol{number: uint32(l.number)}, l.pos}
}

// takeMention returns a name of the given kind, and moves past it.
func (l *lexer) takeMention(kind tokenKind, what string) mention {
	m := l.mention()
	l.take(kind, what)
	return m
}

// A scope gives symbols their meaning, which is the zero T until it is set.
type scope[T any] struct {
	named map[string]T
	// Numbers may leave gaps, so only those below a limit that follows from the size of the text index a slice.
	dense      []T
	denseLimit int
	sparse     map[uint32]T
	nextNumber uint32
}

// reset empties the scope for a stretch of text of the given size.
func (s *scope[T]) reset(textSize int) {
	const cheapToClear = 512
	if len(s.named) > cheapToClear {
		s.named = nil
	}
	clear(s.named)
	clear(s.dense)
	s.dense, s.denseLimit, s.sparse, s.nextNumber = s.dense[:0], textSize/4, nil, 0
}

func (s *scope[T]) get(sym symbol) T {
	switch {
	case sym.name != "":
		return s.named[sym.name]
	case uint(sym.number) < uint(len(s.dense)):
		return s.dense[sym.number]
	}
	return s.sparse[sym.number]
}

func (s *scope[T]) set(sym symbol, v T) {
	switch {
	case sym.name != "":
		if s.named == nil {
			s.named = map[string]T{}
		}
		s.named[sym.name] = v
	case uint(sym.number) < uint(s.denseLimit):
		for len(s.dense) <= int(sym.number) {
			s.dense = append(s.dense, *new(T))
		}
		s.dense[sym.number] = v
	default:
		if s.sparse == nil {
			s.sparse = map[uint32]T{}
		}
		s.sparse[sym.number] = v
	}
}

// claim returns the symbol of a definition, where numbers must rise, and what has no name takes the next.
func (s *scope[T]) claim(m mention) symbol {
	switch {
	case m.name != "":
		return m.symbol
	case s.nextNumber == unnumbered:
		failAt(m.pos, "no number is left for this definition")
	case m.number == unnumbered:
		m.number = s.nextNumber
	case m.number < s.nextNumber:
		failAt(m.pos, "this definition must be numbered %d or greater", s.nextNumber)
	}
	s.nextNumber = m.number + 1
	return m.symbol
}
