package arith_test

import (
	"math"
	"math/big"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
)

// This interpreter shares no arithmetic with the folders: it uses math/big and the processor's floats. A value is its
// encoding, or nil for poison, which also stands for undefined behaviour and for the bits of a NaN.

var one = big.NewInt(1)

func wrap(v *big.Int, width int) *big.Int {
	return new(big.Int).Mod(v, new(big.Int).Lsh(one, uint(width)))
}

func signed(v *big.Int, width int) *big.Int {
	if v.Bit(width-1) == 0 {
		return v
	}
	return new(big.Int).Sub(v, new(big.Int).Lsh(one, uint(width)))
}

func decode(v *big.Int, width int) float64 {
	if width == 32 {
		return float64(math.Float32frombits(uint32(v.Uint64())))
	}
	return math.Float64frombits(v.Uint64())
}

func encode(f float64, width int) *big.Int {
	if math.IsNaN(f) {
		f = math.Float64frombits(0x7FF8 << 48)
	}
	if width == 32 {
		return big.NewInt(int64(math.Float32bits(float32(f))))
	}
	return new(big.Int).SetUint64(math.Float64bits(f))
}

func truth(b bool) *big.Int {
	if b {
		return one
	}
	return new(big.Int)
}

func widthOf(v *ir.Value) int   { return ir.BitWidth(ir.ElemOrSelf(v.Type())) }
func isFloats(v *ir.Value) bool { return ir.Is[*ir.FloatType](ir.ElemOrSelf(v.Type())) }

// interpret runs one lane of a function's block, and returns its results with every NaN made the same.
func interpret(block *ir.Block, args []*big.Int, lane int) []*big.Int {
	values := map[*ir.Value]*big.Int{}
	for i, arg := range block.Args() {
		values[arg] = args[i]
	}
	for op := range block.Ops() {
		var in []*big.Int
		poisoned := false
		for _, v := range op.Operands().All() {
			x := values[v]
			if op == block.Last() && x != nil && isFloats(v) {
				x = encode(decode(x, widthOf(v)), widthOf(v))
			}
			in, poisoned = append(in, x), poisoned || x == nil
		}
		switch name := strings.TrimPrefix(op.Name(), "arith."); {
		case op == block.Last():
			return in
		case name == "constant":
			values[op.Result(0)] = laneOf(op.Attr("value"), lane)
		case name == "select" && in[0] != nil:
			values[op.Result(0)] = in[2-in[0].Sign()]
		case poisoned:
		case isFloats(op.Operand(0)):
			values[op.Result(0)] = onFloats(op, name, in)
		default:
			for i, x := range onInts(op, name, in) {
				values[op.Result(i)] = wrap(x, widthOf(op.Result(i)))
			}
		}
	}
	return nil
}

func laneOf(a ir.Attribute, lane int) *big.Int {
	if dense, ok := a.(*ir.DenseAttr); ok {
		if dense.IsSplat() {
			lane = 0
		}
		a = dense.At(lane)
	}
	if f, ok := a.(*ir.FloatAttr); ok {
		return f.Value().Bits().Big(false)
	}
	return a.(*ir.IntegerAttr).Value().Big(false)
}

func fits(v *big.Int, width int, isSigned bool) bool {
	if isSigned {
		return signed(wrap(v, width), width).Cmp(v) == 0
	}
	return wrap(v, width).Cmp(v) == 0
}

func relates(relation string, order int) bool {
	return map[string]bool{
		"eq": order == 0, "ne": order != 0, "lt": order < 0, "le": order <= 0, "gt": order > 0, "ge": order >= 0,
	}[relation]
}

// onInts returns the results of an operation before they wrap, or none for poison.
func onInts(op *ir.Operation, name string, in []*big.Int) []*big.Int {
	width, out := widthOf(op.Operand(0)), widthOf(op.Result(0))
	exact := func(isSigned bool) []*big.Int {
		x, y := in[0], in[len(in)-1]
		if isSigned {
			x, y = signed(x, width), signed(y, width)
		}
		return exactResults(op, name, x, y, isSigned)
	}
	flags := arith.IntegerOverflowFlags(ir.EnumValue(op.Attr("overflowFlags")))
	if flags&arith.IntegerOverflowFlagsNsw != 0 && !fits(exact(true)[0], out, true) ||
		flags&arith.IntegerOverflowFlagsNuw != 0 && !fits(exact(false)[0], out, false) {
		return nil
	}
	if name == "cmpi" {
		return exact(arith.CmpIOp{Operation: op}.Predicate().String()[0] == 's')
	}
	return exact(strings.Contains(name, "si") || name == "index_cast")
}

func exactResults(op *ir.Operation, name string, x, y *big.Int, isSigned bool) []*big.Int {
	width, out, z := widthOf(op.Operand(0)), widthOf(op.Result(0)), new(big.Int)
	divides := strings.Contains(name, "div")
	switch {
	case (divides || strings.HasPrefix(name, "rem")) && y.Sign() == 0,
		divides && !fits(new(big.Int).Quo(x, y), width, isSigned),
		strings.HasPrefix(name, "sh") && wrap(y, width).Cmp(big.NewInt(int64(width))) >= 0:
		return nil
	}
	floor := func(x *big.Int) *big.Int {
		q := new(big.Rat).SetFrac(x, y)
		return z.Div(q.Num(), q.Denom())
	}
	switch name {
	case "addi":
		z.Add(x, y)
	case "subi":
		z.Sub(x, y)
	case "muli":
		z.Mul(x, y)
	case "addui_extended":
		return []*big.Int{z.Add(x, y), new(big.Int).Rsh(z, uint(width))}
	case "mulsi_extended", "mului_extended":
		return []*big.Int{z.Mul(x, y), new(big.Int).Rsh(z, uint(width))}
	case "divsi", "divui":
		z.Quo(x, y)
	case "floordivsi":
		floor(x)
	case "ceildivsi", "ceildivui":
		z.Neg(floor(new(big.Int).Neg(x)))
	case "remsi", "remui":
		z.Rem(x, y)
	case "maxsi", "maxui", "minsi", "minui":
		if z = x; x.Cmp(y) < 0 == strings.HasPrefix(name, "max") {
			z = y
		}
	case "andi":
		z.And(x, y)
	case "ori":
		z.Or(x, y)
	case "xori":
		z.Xor(x, y)
	case "shli":
		z.Lsh(x, uint(y.Uint64()))
	case "shrsi", "shrui":
		z.Rsh(x, uint(y.Uint64()))
	case "extsi", "extui", "trunci", "index_cast", "index_castui":
		z = x
	case "bitcast":
		if z = x; isFloats(op.Result(0)) && math.IsNaN(decode(x, width)) {
			return nil
		}
	case "sitofp", "uitofp":
		f, _ := new(big.Float).SetPrec(map[int]uint{32: 24, 64: 53}[out]).SetInt(x).Float64()
		z = encode(f, out)
	case "cmpi":
		predicate := arith.CmpIOp{Operation: op}.Predicate().String()
		z = truth(relates(predicate[len(predicate)-2:], x.Cmp(y)))
	default:
		panic("cannot interpret " + name)
	}
	return []*big.Int{z}
}

func onFloats(op *ir.Operation, name string, in []*big.Int) *big.Int {
	width, out := widthOf(op.Operand(0)), widthOf(op.Result(0))
	x, y := decode(in[0], width), decode(in[len(in)-1], width)
	switch {
	case name == "cmpf":
		predicate := arith.CmpFOp{Operation: op}.Predicate().String()
		if math.IsNaN(x) || math.IsNaN(y) {
			return truth(predicate[0] == 'u')
		}
		return truth(predicate == "ord" || relates(predicate[1:], big.NewFloat(x).Cmp(big.NewFloat(y))))
	case name == "bitcast" && !math.IsNaN(x):
		return in[0]
	case name == "bitcast", strings.HasPrefix(name, "fpto") && (math.IsNaN(x) || math.IsInf(x, 0)):
		return nil
	case strings.HasPrefix(name, "fpto"):
		if z, _ := big.NewFloat(x).Int(nil); fits(z, out, name == "fptosi") {
			return wrap(z, out)
		}
		return nil
	case strings.HasSuffix(name, "numf") && math.IsNaN(x):
		x = y
	case strings.HasSuffix(name, "numf") && math.IsNaN(y):
		y = x
	}
	// A double is wide enough that rounding these twice gives the right single.
	z, known := map[string]float64{
		"addf": x + y, "subf": x - y, "mulf": x * y, "divf": x / y, "remf": math.Mod(x, y), "negf": -x, "extf": x, "truncf": x,
		"maximumf": max(x, y), "maxnumf": max(x, y), "minimumf": min(x, y), "minnumf": min(x, y),
	}[name]
	if !known {
		panic("cannot interpret " + name)
	}
	return encode(z, out)
}
