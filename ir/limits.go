package ir

import (
	"cmp"
	"fmt"
	"math"
)

// A Limit is a bound on what a small input may ask for. Its default lies above what real compilers emit.
type Limit uint8

// The limits.
const (
	// LimitNesting bounds the levels of regions, types, attributes and constants inside one another.
	LimitNesting Limit = iota
	// LimitDecompressedSize bounds the bytes that a compressed input grows to.
	LimitDecompressedSize
	// LimitSplatElements bounds the elements of a splat or sparse constant that must be spelled out.
	LimitSplatElements
	// LimitVectorLanes bounds the lanes of an LLVM vector constant that are worked out one by one.
	LimitVectorLanes
	// LimitIntegerWidth bounds the bits of an integer constant. Types may be wider.
	LimitIntegerWidth
	// LimitExpansion bounds the bytes of one type or attribute when the parts that it shares are written out each time.
	LimitExpansion

	numLimits
)

var limitDefs = [numLimits]struct {
	flag, excess, unit string
	usual, ceiling     int64
}{
	// The ceiling of nesting keeps every recursion within the stack that Go allows.
	LimitNesting:          {"max-nesting", "nesting is deeper", "levels", 10_000, 100_000},
	LimitDecompressedSize: {"max-decompressed-size", "the decompressed input is larger", "bytes", 1 << 30, MaxSourceSize},
	LimitSplatElements:    {"max-splat-elements", "the constant to spell out is larger", "elements", 1 << 28, 1 << 32},
	LimitVectorLanes:      {"max-vector-lanes", "the vector to spell out is longer", "lanes", 1 << 20, math.MaxInt32},
	LimitIntegerWidth:     {"max-integer-width", "the integer constant is wider", "bits", 1 << 17, MaxIntegerWidth},
	LimitExpansion:        {"max-expansion", "a type or attribute, written out, is larger", "bytes", 1 << 26, 1 << 40},
}

// String returns the name of the flag that sets the limit, without dashes.
func (l Limit) String() string { return limitDefs[l].flag }

// Default returns the value of the limit until one is set.
func (l Limit) Default() int64 { return limitDefs[l].usual }

// Ceiling returns the greatest value that the limit can be given.
func (l Limit) Ceiling() int64 { return limitDefs[l].ceiling }

// Limits has a value for each [Limit]. The zero value gives the defaults.
type Limits struct {
	values [numLimits]int64
}

// Of returns the value of a limit.
func (ls *Limits) Of(l Limit) int64 { return cmp.Or(ls.values[l], l.Default()) }

// Set changes a limit to a value from 1 to its ceiling.
func (ls *Limits) Set(l Limit, value int64) error {
	if value < 1 || value > l.Ceiling() {
		return fmt.Errorf("%d is not from 1 to %d", value, l.Ceiling())
	}
	ls.values[l] = value
	return nil
}

// Check returns the error of [Limits.Exceeded] if n is above a limit, and otherwise nil.
func (ls *Limits) Check(l Limit, n int64) error {
	if n <= ls.Of(l) {
		return nil
	}
	return ls.Exceeded(l)
}

// Exceeded returns an error that names a limit, its value and the flag that raises it.
func (ls *Limits) Exceeded(l Limit) error {
	def, value := &limitDefs[l], ls.Of(l)
	if value == def.ceiling {
		return fmt.Errorf("%s than the limit of %d %s, the most that --%s allows", def.excess, value, def.unit, l)
	}
	return fmt.Errorf("%s than the limit of %d %s; --%s raises it", def.excess, value, def.unit, l)
}
