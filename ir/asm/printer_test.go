package asm

import (
	"math"
	"strconv"
	"testing"
)

func TestUintAgreesWithStrconv(t *testing.T) {
	var p Printer
	check := func(v uint64) {
		p.buf = append(p.buf[:0], '%')
		if p.Uint(v); string(p.buf) != "%"+strconv.FormatUint(v, 10) {
			t.Fatalf("%d is written as %q", v, p.buf)
		}
	}
	for v := range uint64(21000) {
		check(v)
	}
	for v := uint64(math.MaxUint64); v > 0; v /= 3 {
		check(v)
		check(v - v%10000)
	}
}
