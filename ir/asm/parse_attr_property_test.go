package asm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

func drawNumberType(t *rapid.T, ctx *ir.Context) ir.Type {
	if rapid.Bool().Draw(t, "float") {
		formats := []ir.FloatFormat{ir.F16, ir.BF16, ir.TF32, ir.F32, ir.F64, ir.F8E5M2, ir.F8E4M3FN, ir.F6E2M3FN, ir.F4E2M1FN}
		return ctx.Float(rapid.SampledFrom(formats).Draw(t, "format"))
	}
	return ctx.Integer(rapid.IntRange(1, 200).Draw(t, "width"), ir.Signedness(rapid.IntRange(0, 2).Draw(t, "signedness")))
}

func drawNumber(t *rapid.T, typ ir.Type) ir.Attribute {
	bits := num.FromBytes(ir.BitWidth(typ), rapid.SliceOfN(rapid.Byte(), 1, 25).Draw(t, "bits"))
	if f, ok := typ.(*ir.FloatType); ok {
		return typ.Context().FloatAttr(num.FloatFromBits(f.Format(), bits))
	}
	return ir.NewIntegerBits(typ, bits)
}

func drawAttr(t *rapid.T, ctx *ir.Context, depth int) ir.Attribute {
	text := func() string { return string(rapid.SliceOfN(rapid.Byte(), 1, 4).Draw(t, "text")) }
	shape := rapid.SliceOfN(rapid.Int64Range(0, 6), 0, 3).Draw(t, "shape")
	switch rapid.IntRange(0, 3+4*min(depth, 1)).Draw(t, "kind") {
	case 0:
		return drawNumber(t, drawNumberType(t, ctx))
	case 1:
		return ctx.Str(text())
	case 2:
		return ctx.SymbolRef(text(), text())
	case 3:
		typ := ir.NewTensorType(shape, drawNumberType(t, ctx), nil)
		elems := make([]ir.Attribute, ir.NumElements(typ))
		for i := range elems {
			elems[i] = drawNumber(t, typ.Elem())
		}
		return ir.NewDenseFromAttrs(typ, elems...)
	case 4:
		return ctx.Array(drawAttr(t, ctx, depth-1), drawAttr(t, ctx, depth-1))
	case 5:
		return ctx.Dict(ir.NamedAttr{Name: text(), Value: drawAttr(t, ctx, depth-1)}, ir.NamedAttr{Name: text(), Value: ctx.Unit()})
	case 6:
		return ctx.FusedLoc(drawAttr(t, ctx, depth-1), ctx.NameLoc(text(), ctx.FileLoc(text(), 1, rapid.Uint32().Draw(t, "column"))))
	}
	return ir.NewTypeAttr(ir.NewTensorType(shape, drawNumberType(t, ctx), drawAttr(t, ctx, depth-1)))
}

func TestAttrSurvivesPrinting(t *testing.T) {
	ctx := ir.NewContext()
	_, err := asm.ParseAttr(ctx, "unit") // gives the context its String methods
	require.NoError(t, err)
	rapid.Check(t, func(t *rapid.T) {
		a := drawAttr(t, ctx, 3)
		parsed, err := asm.ParseAttr(ctx, a.String())
		require.NoError(t, err, a.String())
		require.True(t, a == parsed, "%s became %s", a, parsed)
	})
}

// drawAffine returns an expression over i, j, m and n, with its value where those are 17, -5, 3 and 8.
func drawAffine(t *rapid.T, depth int, dims bool) (string, int64) {
	if depth == 0 || rapid.IntRange(0, 5).Draw(t, "leaf") == 0 {
		leaves := []string{"0", "1", "-1", "2", "4", "-4", "6", "m", "n", "i", "j", "i", "j"}
		if !dims {
			leaves = leaves[:9]
		}
		k := rapid.IntRange(0, len(leaves)-1).Draw(t, "operand")
		return leaves[k], []int64{0, 1, -1, 2, 4, -4, 6, 3, 8, 17, -5, 17, -5}[k]
	}
	operator := rapid.SampledFrom([]string{"+", "-", "*", "floordiv", "ceildiv", "mod"}).Draw(t, "operator")
	lhs, a := drawAffine(t, depth-1, dims)
	rhs, b := drawAffine(t, depth-1, dims && (operator == "+" || operator == "-"))
	if len(operator) > 1 && b <= 0 {
		rhs, b = "2", 2
	}
	return fmt.Sprintf("(%s %s %s)", lhs, operator, rhs), applyAffine(operator, a, b)
}

func applyAffine(operator string, a, b int64) int64 {
	switch operator {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "mod":
		return (a%b + b) % b
	case "floordiv":
		return (a - applyAffine("mod", a, b)) / b
	}
	return -applyAffine("floordiv", -a, b)
}

func evaluateAffine(e *ir.AffineExpr) int64 {
	switch value, isConstant := e.Constant(); {
	case isConstant:
		return value
	case e.Kind() == ir.AffineDim:
		return []int64{17, -5}[e.Position()]
	case e.Kind() == ir.AffineSymbol:
		return []int64{3, 8}[e.Position()]
	}
	return applyAffine([]string{"+", "*", "mod", "floordiv", "ceildiv"}[e.Kind()], evaluateAffine(e.LHS()), evaluateAffine(e.RHS()))
}

func TestAffineSimplificationKeepsValue(t *testing.T) {
	ctx := ir.NewContext()
	rapid.Check(t, func(t *rapid.T) {
		text, want := drawAffine(t, 4, true)
		parsed, err := asm.ParseAttr(ctx, "affine_map<(i, j)[m, n] -> ("+text+")>")
		require.NoError(t, err)
		require.Equal(t, want, evaluateAffine(parsed.(*ir.AffineMap).Results()[0]), "%s became %s", text, parsed)
	})
}

func TestAffineSimplificationAgreesWithReference(t *testing.T) {
	expression := rapid.Custom(func(t *rapid.T) string {
		text, _ := drawAffine(t, 4, true)
		return text
	})
	var results []string
	for seed := range 2000 {
		results = append(results, expression.Example(seed))
	}
	text := "affine_map<(i, j)[m, n] -> (" + strings.Join(results, ", ") + ")>"
	want := referenceAttr(t, text)
	parsed, err := asm.ParseAttr(ir.NewContext(), text)
	require.NoError(t, err)
	assert.Equal(t, strings.Split(want, ", "), strings.Split(parsed.String(), ", "))
}

func FuzzParseAttr(f *testing.F) {
	for _, table := range []string{acceptedAttrs, rejectedAttrs, acceptedRecords, rejectedRecords} {
		eachAttrCase(table, func(text, _ string, _ int) { f.Add(text) })
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := asm.ParseAttr(lenientContext(recordDialect()), text)
		if err != nil {
			require.Regexp(t, `^<text>:\d+:\d+: error: `, err.Error())
			return
		}
		require.NotEmpty(t, a.String())
	})
}
