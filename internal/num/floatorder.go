package num

// IsSignaling reports whether x is a NaN that is not quiet.
func (x Float) IsSignaling() bool { return x.IsNaN() && x.quiet() != x }

// Minimum returns the lesser of x and y, where -0 is less than +0. If either is NaN, so is the result.
func (x Float) Minimum(y Float) Float { return x.extreme(y, -1) }

// Maximum returns the greater of x and y, where -0 is less than +0. If either is NaN, so is the result.
func (x Float) Maximum(y Float) Float { return x.extreme(y, 1) }

// MinNum is Minimum, but passes over a quiet NaN.
func (x Float) MinNum(y Float) Float { return x.extremeNumber(y, -1) }

// MaxNum is Maximum, but passes over a quiet NaN.
func (x Float) MaxNum(y Float) Float { return x.extremeNumber(y, 1) }

// extreme returns the one of x and y that lies further in a direction, which is -1 or +1.
func (x Float) extreme(y Float, direction int) Float {
	switch order, _ := y.Cmp(x); {
	case x.IsNaN():
		return x.quiet()
	case y.IsNaN():
		return y.quiet()
	case order == direction, order == 0 && y.IsNegative() == (direction < 0):
		return y
	}
	return x
}

func (x Float) extremeNumber(y Float, direction int) Float {
	switch {
	case x.IsSignaling():
		return x.quiet()
	case y.IsSignaling():
		return y.quiet()
	case x.IsNaN():
		return y
	case y.IsNaN():
		return x
	}
	return x.extreme(y, direction)
}

// Exponent returns the floor of the binary logarithm of the magnitude of x, and whether x is finite and not zero.
func (x Float) Exponent() (int, bool) {
	u := x.unpack()
	return u.exp + u.sig.bitLen() - 1, u.class == finite
}
