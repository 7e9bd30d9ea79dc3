package lltext

import "strconv"

// A numeral is a number with its text worked out, since most are printed several times: the digits in the low bytes, and
// their count in the highest. One that is too long for that is just the number. No numeral is zero.
type numeral uint64

const (
	countShift = 56
	firstLong  = 10_000_000
)

func numeralOf(v uint32) numeral {
	if v >= firstLong {
		return numeral(v)
	}
	var room [8]byte
	digits := strconv.AppendUint(room[:0], uint64(v), 10)
	n := numeral(len(digits)) << countShift
	for i, digit := range digits {
		n |= numeral(digit) << (8 * i)
	}
	return n
}

// A counter hands out the numerals from 0 on.
type counter struct {
	count uint32
	last  numeral
}

func (c *counter) next() numeral {
	if c.count%10 == 0 || c.count >= firstLong {
		c.last = numeralOf(c.count)
	} else {
		c.last += 1 << (8 * (c.last>>countShift - 1) & 63)
	}
	c.count++
	return c.last
}

func (p *printer) numeral(n numeral) *printer {
	if n < 1<<countShift {
		return p.uint(uint64(n))
	}
	return p.short(uint64(n), int(n>>countShift))
}
