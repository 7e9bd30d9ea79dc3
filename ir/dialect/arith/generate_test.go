package arith_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
)

// A program is a random function of arith operations. Operands lean to recent values and to constants at the edges of
// their types, so that most folders and patterns find work.
type program struct {
	*rand.Rand
	// vectors makes every value a pair.
	vectors bool
	// uncontested leaves out what MLIR is known to get wrong.
	uncontested bool
	ints        []string
	text        strings.Builder
	values      []value
}

type value struct{ name, elem string }

var (
	widths     = map[string]int{"i1": 1, "i8": 8, "i16": 16, "i32": 32, "i64": 64, "i100": 100, "index": 64, "f32": 32, "f64": 64}
	intTypes   = []string{"i1", "i8", "i16", "i32", "i64", "i100"}
	floatTypes = []string{"f32", "f64"}
	edgeFloats = []float64{
		0, math.Copysign(0, -1), 1, 1, -1, 0.5, -0.5, 1.5, -1.5, 2, 0.1, 127, 127.5, -128, -128.5, 255, 256, 1 << 24, 1 << 31,
		-(1 << 31), 1 << 63, 1e-45, 3e38, math.Inf(1), math.Inf(-1), math.NaN(),
	}
)

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomBits returns the encoding of a value of a type.
func randomBits(r *rand.Rand, elem string) *big.Int {
	width := widths[elem]
	if elem[0] == 'f' {
		return encode(oneOf(r, oneOf(r, edgeFloats...), oneOf(r, edgeFloats...), r.NormFloat64()*100), width)
	}
	v := big.NewInt(oneOf(r, 0, 0, 1, 1, -1, -1, 2, 3, -7, 8, 16, 24, 32, 100, int64(width), int64(width-1), int64(r.Uint64())))
	if r.IntN(6) == 0 {
		v.Add(new(big.Int).Lsh(one, uint(width-1)), big.NewInt(oneOf[int64](r, -1, 0, 1)))
	}
	return wrap(v, width)
}

func (p *program) typ(elem string) string {
	if p.vectors {
		return "vector<2x" + elem + ">"
	}
	return elem
}

func (p *program) emit(elem, format string, args ...any) string {
	name := fmt.Sprintf("%%v%d", len(p.values))
	fmt.Fprintf(&p.text, "  %s = arith.%s\n", name, fmt.Sprintf(format, args...))
	p.values = append(p.values, value{name, elem})
	return name
}

func (p *program) constant(elem string) string {
	literal := func() string { return fmt.Sprintf("0x%X", randomBits(p.Rand, elem)) }
	if elem == "index" {
		literal = func() string { return signed(randomBits(p.Rand, elem), 64).String() }
	}
	text := literal()
	if p.vectors {
		text = "dense<" + oneOf(p.Rand, text, text, "["+text+", "+literal()+"]") + ">"
	}
	return p.emit(elem, "constant %s : %s", text, p.typ(elem))
}

// operand returns a value of a type: a constant, one that exists, or a new expression of at most a depth.
func (p *program) operand(elem string, depth int) string {
	switch n := p.IntN(10); {
	case n < 2:
		return p.constant(elem)
	case n < 7 && depth > 0:
		return p.expression(elem, depth-1)
	}
	for _, v := range slices.Backward(p.values) {
		if v.elem == elem && p.IntN(2) == 0 {
			return v.name
		}
	}
	return "%" + elem + oneOf(p.Rand, "a", "b")
}

func (p *program) overflow() string {
	if p.uncontested {
		return ""
	}
	return oneOf(p.Rand, "", "", " overflow<nsw>", " overflow<nuw>", " overflow<nsw, nuw>")
}

func (p *program) cast(op, from, to, flags string, depth int) string {
	return p.emit(to, "%s %s%s : %s to %s", op, p.operand(from, depth), flags, p.typ(from), p.typ(to))
}

func (p *program) binary(op, elem, flags string, depth int) string {
	return p.emit(elem, "%s %s, %s%s : %s", op, p.operand(elem, depth), p.operand(elem, depth), flags, p.typ(elem))
}

func (p *program) expression(elem string, depth int) string {
	switch {
	case p.IntN(10) == 0:
		return p.emit(elem, "select %s, %s, %s : %s, %s",
			p.operand("i1", depth), p.operand(elem, depth), p.operand(elem, depth), p.typ("i1"), p.typ(elem))
	case elem[0] == 'f':
		return p.floatExpression(elem, depth)
	case elem == "i1" && p.IntN(4) > 0:
		return p.comparison(depth)
	case p.IntN(5) == 0:
		return p.chain(elem, depth)
	case p.IntN(3) == 0:
		return p.castToInt(elem, depth)
	}
	switch p.IntN(10) {
	case 0, 1, 2, 3:
		return p.binary(oneOf(p.Rand, "addi", "addi", "subi", "subi", "muli"), elem, p.overflow(), depth)
	case 4, 5:
		return p.binary(oneOf(p.Rand, "andi", "ori", "xori"), elem, "", depth)
	case 6:
		if elem != "index" {
			return p.extendedOperation(elem, depth)
		}
	case 7:
		if !p.vectors || !p.uncontested { // MLIR checks only the last element of a vector for a fault.
			return p.binary(oneOf(p.Rand, "shli", "shrsi", "shrui", "floordivsi"), elem, "", depth)
		}
	}
	return p.binary(oneOf(p.Rand, "divsi", "divui", "ceildivsi", "ceildivui", "remsi", "remui",
		"maxsi", "maxui", "minsi", "minui"), elem, "", depth)
}

// chain applies two constants in a row, under the same flags.
func (p *program) chain(elem string, depth int) string {
	v, flags, ops := p.operand(elem, depth), p.overflow(), oneOf(p.Rand, []string{"addi", "subi"}, []string{"muli"})
	for range 2 {
		x, y := v, p.constant(elem)
		if p.IntN(3) == 0 {
			x, y = y, x
		}
		v = p.emit(elem, "%s %s, %s%s : %s", oneOf(p.Rand, ops...), x, y, flags, p.typ(elem))
	}
	return v
}

func (p *program) extendedOperation(elem string, depth int) string {
	x, y := p.operand(elem, depth), p.operand(elem, depth)
	op, second, types := oneOf(p.Rand, "addui", "mulsi", "mului"), elem, p.typ(elem)
	if op == "addui" {
		second, types = "i1", types+", "+p.typ("i1")
	}
	name := fmt.Sprintf("%%v%d", len(p.values))
	fmt.Fprintf(&p.text, "  %s:2 = arith.%s_extended %s, %s : %s\n", name, op, x, y, types)
	p.values = append(p.values, value{name + "#0", elem}, value{name + "#1", second})
	if second == elem {
		return name + oneOf(p.Rand, "#0", "#1")
	}
	return name + "#0"
}

func (p *program) comparison(depth int) string {
	op, elem := "cmpi "+oneOf(p.Rand, "eq", "ne", "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"),
		oneOf(p.Rand, p.ints...)
	if p.IntN(2) == 0 {
		op = "cmpf " + oneOf(p.Rand, "o", "u") + oneOf(p.Rand, "eq", "ne", "lt", "le", "gt", "ge")
		op, elem = oneOf(p.Rand, op, op, op, "cmpf ord", "cmpf uno"), oneOf(p.Rand, floatTypes...)
	}
	return p.emit("i1", "%s, %s, %s : %s", op, p.operand(elem, depth), p.operand(elem, depth), p.typ(elem))
}

func (p *program) castToInt(to string, depth int) string {
	from := oneOf(p.Rand, p.ints...)
	switch {
	case to == "index" && p.uncontested:
		from = "i64"
		fallthrough
	case to == "index":
		return p.cast(oneOf(p.Rand, "index_cast", "index_castui"), from, to, "", depth)
	case widths[from] < widths[to]:
		return p.cast(oneOf(p.Rand, "extsi", "extui"), from, to, "", depth)
	case widths[from] > widths[to]:
		return p.cast("trunci", from, to, p.overflow(), depth)
	case (to == "i32" || to == "i64") && p.IntN(3) == 0:
		return p.cast("bitcast", "f"+to[1:], to, "", depth)
	case p.IntN(2) == 0 && (!p.uncontested || to == "i64"):
		return p.cast(oneOf(p.Rand, "index_cast", "index_castui"), "index", to, "", depth)
	}
	return p.cast(oneOf(p.Rand, "fptosi", "fptoui"), oneOf(p.Rand, floatTypes...), to, "", depth)
}

func (p *program) floatExpression(elem string, depth int) string {
	switch p.IntN(10) {
	case 0, 1, 2:
		from := oneOf(p.Rand, p.ints...)
		if p.uncontested && elem == "f64" && widths[from] > 32 {
			from = "i32"
		}
		return p.cast(oneOf(p.Rand, "sitofp", "uitofp"), from, elem, "", depth)
	case 3:
		if elem == "f32" {
			return p.cast("truncf", "f64", elem, "", depth)
		}
		return p.cast("extf", "f32", elem, "", depth)
	case 4:
		return p.cast("bitcast", "i"+elem[1:], elem, "", depth)
	case 5, 6:
		return p.emit(elem, "negf %s : %s", p.operand(elem, depth), p.typ(elem))
	}
	return p.binary(oneOf(p.Rand, "addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"),
		elem, "", depth)
}

// randomFunction returns the text of the function that a seed stands for. It takes two arguments of each type.
func randomFunction(seed uint64, uncontested bool) string {
	p := &program{Rand: rand.New(rand.NewPCG(seed, 0)), vectors: seed%4 == 0, uncontested: uncontested}
	p.ints = []string{oneOf(p.Rand, intTypes...), oneOf(p.Rand, intTypes...), oneOf(p.Rand, intTypes...)}
	var args, results, types []string
	for _, elem := range slices.Concat(intTypes, floatTypes, []string{"index"}) {
		args = append(args, "%"+elem+"a: "+p.typ(elem), "%"+elem+"b: "+p.typ(elem))
	}
	for range 3 {
		elem := oneOf(p.Rand, append([]string{"i1", "index", oneOf(p.Rand, floatTypes...)}, p.ints...)...)
		results, types = append(results, p.expression(elem, 2)), append(types, p.typ(elem))
	}
	return fmt.Sprintf("func.func @f%d(%s) -> (%s) {\n%s  return %s : %[3]s\n}\n",
		seed, strings.Join(args, ", "), strings.Join(types, ", "), &p.text, strings.Join(results, ", "))
}
