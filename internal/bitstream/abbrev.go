// Package bitstream is the bit-level container of LLVM bitcode: nested blocks of records, each a code and a list of
// integers, which abbreviations pack tightly. It knows nothing of what the records mean.
package bitstream

// The abbreviation IDs that every block has. Those that a stream defines follow.
const (
	endBlock = iota
	enterBlock
	defineAbbrev
	unabbreviated
	firstDefined
)

// The block that holds the abbreviations of other blocks, and its record that says whose follow.
const (
	blockInfoID   = 0
	codeSetBlock  = 1
	topLevelWidth = 2
)

// encoding says how an operand is written. Apart from literal, the numbers are those of the stream.
type encoding uint8

const (
	literal encoding = iota
	fixed
	vbr
	array
	char6
	blob
)

// Operand describes an operand of an abbreviation.
type Operand struct {
	encoding encoding
	value    uint64 // of a literal; otherwise the width
}

// Literal is an operand that has the value v, and takes no room.
func Literal(v uint64) Operand { return Operand{literal, v} }

// Fixed is an operand of 1 to 32 bits.
func Fixed(width int) Operand { return Operand{fixed, uint64(width)} }

// VBR is an operand of any size, in chunks of 2 to 32 bits.
func VBR(width int) Operand { return Operand{vbr, uint64(width)} }

// Char6 is a letter, a digit, a dot or an underscore.
func Char6() Operand { return Operand{encoding: char6} }

// Array stands for all the remaining operands. The one Operand that follows it describes them.
func Array() Operand { return Operand{encoding: array} }

const char6Alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._"

// char6Of returns the place of c in char6Alphabet, or -1.
func char6Of(c uint64) int {
	switch {
	case c-'a' < 26:
		return int(c - 'a')
	case c-'A' < 26:
		return int(c-'A') + 26
	case c-'0' < 10:
		return int(c-'0') + 52
	case c == '.' || c == '_':
		return len(char6Alphabet) - 2 + int(c/'_')
	}
	return -1
}

func (o Operand) holds(v uint64) bool {
	switch o.encoding {
	case literal:
		return v == o.value
	case fixed:
		return v>>o.value == 0
	case char6:
		return char6Of(v) >= 0
	}
	return true
}

// abbrev is a layout for some of the records that have one code.
type abbrev struct {
	id, code uint64
	scalars  []Operand
	hasArray bool
	element  Operand
}

func (a *abbrev) holds(operands []uint64) bool {
	if len(operands) < len(a.scalars) || len(operands) > len(a.scalars) && !a.hasArray {
		return false
	}
	for i, o := range a.scalars {
		if !o.holds(operands[i]) {
			return false
		}
	}
	return a.element.encoding == vbr || holdsAll(a.element, operands[len(a.scalars):])
}

func holdsAll[T byte | uint64](o Operand, values []T) bool {
	for _, v := range values {
		if !o.holds(uint64(v)) {
			return false
		}
	}
	return true
}

// Block describes a kind of block. Once its abbreviations are added, writers may share it.
type Block struct {
	id      uint64
	abbrevs []*abbrev
	byCode  [][]*abbrev
}

// NewBlock returns the kind of block that has the given ID, with no abbreviations.
func NewBlock(id uint64) *Block { return &Block{id: id} }

// Abbreviate adds a layout for records with the given code, and returns b. A record takes the first layout that holds
// it, and is written in full if none does. The block must be given to Writer.BlockInfo before it is used.
func (b *Block) Abbreviate(code uint64, operands ...Operand) *Block {
	a := &abbrev{id: firstDefined + uint64(len(b.abbrevs)), code: code, scalars: operands}
	if n := len(operands) - 2; n >= 0 && operands[n].encoding == array {
		a.scalars, a.hasArray, a.element = operands[:n], true, operands[n+1]
	}
	for uint64(len(b.byCode)) <= code {
		b.byCode = append(b.byCode, nil)
	}
	b.abbrevs, b.byCode[code] = append(b.abbrevs, a), append(b.byCode[code], a)
	return b
}

func (b *Block) layouts(code uint64) []*abbrev {
	if code < uint64(len(b.byCode)) {
		return b.byCode[code]
	}
	return nil
}
