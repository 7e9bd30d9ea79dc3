package asm_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// acceptedAttrs has a text on each line, and after " ==> " how it is printed, if that differs.
const acceptedAttrs = `i0
si7
ui16777215
i007 ==> i7
tuple<index, none, bf16, tf32, f80, f128, f8E4M3B11FNUZ, f4E2M1FN, tuple<>>
complex<i1>
(i1, () -> ()) -> (() -> i1)
() -> (i1) ==> () -> i1
vector<f32>
vector<2 x [4]x8xindex> ==> vector<2x[4]x8xindex>
tensor<0xf32>
tensor<0x0x1xbf16>
tensor<?x4x?xcomplex<f64>, "sparse">
tensor<4xf32, > ==> tensor<4xf32>
tensor<* x !x.y> ==> tensor<*x!x.y>
memref<2xmemref<*xf32, 3>>
memref<2xf32, affine_map<(i) -> (i)>, 0 : i8> ==> memref<2xf32>
memref<2xf32, affine_map<(d0)[s0] -> (d0 + s0)>, {a}>
memref<2x?xf32, strided<[?, -1], offset: ?>, "global">
memref<f32, strided<[], offset: 0>> ==> memref<f32, strided<[]>>
!x<"a > b">
!x<y<(a) -> [b]>> ==> !x.y<(a) -> [b]>
#x.y<{~}> : i8
#x<>
7 ==> 7 : i64
255 : i8 ==> -1 : i8
-128 : si8
0xFF : ui8 ==> 255 : ui8
1 : i1 ==> true
-1 : si1
0 : i0
18446744073709551615 : ui64
-9223372036854775808 : index
-340282366920938463463374607431768211456 : i129
0x000000000000000000000000000000001 : i2 ==> 1 : i2
1. ==> 1.000000e+00 : f64
-0.0 : f16 ==> -0.000000e+00 : f16
1.0e999 : f32 ==> 0x7F800000 : f32
0x7FC00001 : f32
0x3FFF8000000000000000 : f80 ==> 1.000000e+00 : f80
0.1 : f128 ==> 0.100000000000000005551115123125782702 : f128
0.3 : f8E5M2 ==> 3.125000e-01 : f8E5M2
"a\n\22\\" : i8 ==> "a\0A\22\\" : i8
@a::@"b c"::@d
[1, 2.0, unit, [], @f, i1] ==> [1, 2.000000e+00, unit, [], @f, i1]
{z, "a b" = {i32 = false}, m = unit} ==> {"a b" = {i32 = false}, m, z}
[{a = "}"}, {a = "}"}, {a = {}}, {a = {}, b}, {a}, {a}]
array<i1: true, false>
array<i8: 255, -1> ==> array<i8: -1, -1>
array<bf16: 0x7F80, -1.5> ==> array<bf16: 0x7F80, -1.500000e+00>
array<i128>
array<ui8: -1, 1> ==> array<ui8: 255, 1>
dense<> : tensor<0x2xf32>
dense<[[], []]> : tensor<2x0xi8> ==> dense<> : tensor<2x0xi8>
dense<[[1, 2], [3, -4]]> : vector<2x2xi4>
dense<[1, true]> : tensor<2xi1> ==> dense<true> : tensor<2xi1>
dense<[(1, 2), (3, 4)]> : tensor<2xcomplex<i8>> ==> dense<[(1,2), (3,4)]> : tensor<2xcomplex<i8>>
dense<(1.0, 0xFF800000)> : tensor<3xcomplex<f32>> ==> dense<(1.000000e+00,0xFF800000)> : tensor<3xcomplex<f32>>
dense<"0x01000200"> : tensor<2xi16> ==> dense<[1, 2]> : tensor<2xi16>
dense<"0x0000803f"> : tensor<9xf32> ==> dense<1.000000e+00> : tensor<9xf32>
dense<"0x05"> : tensor<3xi1> ==> dense<[true, false, true]> : tensor<3xi1>
dense<"0xFF"> : tensor<30xi1> ==> dense<true> : tensor<30xi1>
dense<["a", "b"]> : tensor<2x!x.s>
dense<"0x00"> : tensor<2x!x.s>
sparse<> : tensor<2x2xf32>
sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>
sparse<1, 5> : tensor<2x2xi8>
sparse<[0, 2], "0x0102"> : tensor<3xi8> ==> sparse<[0, 2], [1, 2]> : tensor<3xi8>
[distinct[7]<>, distinct[3]<1 : i8>, distinct[7]<unit>] ==> [distinct[0]<>, distinct[1]<1 : i8>, distinct[0]<>]
loc("f":1) ==> loc("f":1:0)
loc(callsite("f":1:2 to :9 at "n"("g":1:2 to 3:4)))
loc("f":1:2 to 1:2) ==> loc("f":1:2)
loc(fused["a", unknown, fused["b", "a"]]) ==> loc(fused["a", "b"])
loc(fused<"m">[]) ==> loc(fused<"m">[unknown])
affine_map<() -> ()>
affine_map<(i, j)[n] -> (2 + n + j + i, j + i, n * i, 3 * i - i)> ==> affine_map<(d0, d1)[s0] -> (d1 + s0 + 2 + d0, d0 + d1, d0 * s0, d0 * 2)>
affine_map<(d0, d1) -> (d0 - (d1 + 1), d0 - d1 * 3 - 2, -(d0 mod 2), (-d0) floordiv 2)>
affine_map<(i) -> (-7 floordiv 2, -7 ceildiv 2, -7 mod 2, i mod 0)> ==> affine_map<(d0) -> (-4, -3, 1, d0 mod 0)>
affine_map<(i, j) -> ((i * 4 + j) floordiv 2, (i * 4 + j) mod 2, i mod 8 mod 4)> ==> affine_map<(d0, d1) -> (d0 * 2 + d1 floordiv 2, d1 mod 2, d0 mod 4)>
affine_map<(i)[n] -> (i - (i floordiv 4) * 4, i - (i floordiv n) * n)> ==> affine_map<(d0)[s0] -> (d0 mod 4, d0 mod s0)>
affine_set<(i)[n] : (i <= n, i >= 1, i == 2)> ==> affine_set<(d0)[s0] : (-d0 + s0 >= 0, d0 - 1 >= 0, d0 - 2 == 0)>
affine_set<() : ()> ==> affine_set<() : (0 == 0)>`

// rejectedAttrs has a text on each line, and after " ==> " a part of its error. A ¶ breaks the line; the error is on the
// line that has the § or, without one, on the first.
const rejectedAttrs = `¶i33x ==> expected attribute value
i16777216 ==> limited to 16777215 bits
complex<¶§index¶> ==> invalid element type for complex
(i1)¶i1 ==> expected '->'
vector¶<¶0xf32¶> ==> positive constant sizes
vector<?xf32> ==> expected non-function type
vector<2xvector<2xf32>> ==> cannot hold
tensor<2¶f32> ==> expected 'x'
tensor<9223372036854775808xf32> ==> invalid dimension
tensor<2x¶§none¶> ==> invalid tensor element type
tensor<*xf32, 1¶>¶§ ==> cannot apply encoding
memref<2x!x.y> ==> invalid memref element type
memref<¶2xf32, ¶affine_map<() -> ()>> ==> layout mismatch
memref<2xf32, strided<[]>> ==> layout mismatch
memref<2xf32, 1, 2¶§> ==> multiple memory spaces
memref<2xf32, 1, strided<[1]>> ==> to be last
memref<*xf32, strided<[1]>> ==> unranked memref
memref<2xf32, 1.0> ==> unsupported memory space
memref<2xf32, #x.y> ==> unsupported memory space
!x.y<(¶>) ==> unbalanced '('
!nothing ==> undefined symbol alias id 'nothing'
#1<a> ==> invalid dialect namespace
256¶: i8 ==> out of range
128 : si8 ==> out of range
-129 : i8 ==> out of range
-0 ==> out of range
9223372036854775808 : index ==> out of range
-1 : ui8 ==> negative integer literal
1 : none ==> integer literal not valid
1.0 :¶i8¶§ ==> floating point value not valid
1¶: f32 ==> unexpected decimal integer
-0x1 : f32 ==> leading minus
0x10000 : f16 ==> out of range
-¶true ==> expected constant integer
@a::¶§b ==> nested symbol reference
{a,¶§a} ==> duplicate key 'a'
{""} ==> valid attribute name
[1,¶] ==> expected attribute value
array<i4: 1> ==> multiple of 8
array<none> ==> expected integer or float type
array<i1: 1¶§> ==> 'true' or 'false'
array<i8: 256¶§> ==> out of range
array<i8: true> ==> expected i1 type
array<f32:¶§1> ==> unexpected decimal integer
dense<¶[1, 2]>¶: tensor<3xi8> ==> does not match type
dense<[[1],¶2¶§]> : tensor<2x1xi8> ==> ranks are not consistent
dense<[1,¶§1.0]> : tensor<2xi8> ==> expected an integer
dense<> : tensor<1xi8> ==> parsed zero elements
dense<1> :¶tensor<?xi8> ==> static shape
dense<1> :¶i8 ==> shaped type
dense<1> : tensor<2xcomplex<i8>> ==> (real, imaginary)
dense<¶1> : tensor<2x!x.s> ==> expected string
dense<¶§"0x1"> : tensor<1xi8> ==> hex digits
dense<¶"0x010203"> : tensor<2xi8> ==> hex data size
sparse<¶[[2]], [1]> : tensor<2xi8> ==> not contained
sparse<[[0, 0]], [1]> : tensor<2xi8> ==> do not suit
sparse<[[0]], [[1]]> : tensor<2xi8> ==> 1-d tensor
dense_resource<a>¶§: i8 ==> shaped type
[distinct[0]<1>,¶§distinct[0]<¶2>] ==> does not match previous
strided<[1], ¶stride: 1> ==> expected 'offset'
loc("f":¶4294967296:1) ==> at most 32 bits
loc(callsite("a"¶"b")) ==> expected 'at'
loc(#x.y) ==> expected location attribute
affine_map<(i, ¶§i) -> ()> ==> redefinition
affine_map<(i) -> (¶j)> ==> undeclared identifier
affine_map<(i) -> (i¶§*¶i)> ==> non-affine
affine_map<(i) -> (2 mod i)> ==> non-affine
affine_map<¶§(i) : ()> ==> expected AffineMap
affine_set<(i) : (i > 0)> ==> affine constraint`

func lenientContext(dialects ...*ir.Dialect) *ir.Context {
	ctx := ir.NewContext(dialects...)
	ctx.AllowUnregistered = true
	return ctx
}

func eachAttrCase(table string, check func(text, want string, line int)) {
	for entry := range strings.Lines(table) {
		text, want, differs := strings.Cut(strings.TrimSpace(entry), " ==> ")
		if !differs {
			want = text
		}
		line := 1 + strings.Count(text[:max(0, strings.Index(text, "§"))], "¶")
		check(strings.NewReplacer("¶", "\n", "§", "").Replace(text), want, line)
	}
}

func checkAcceptedAttrs(t *testing.T, ctx *ir.Context, table string) {
	t.Helper()
	eachAttrCase(table, func(text, want string, _ int) {
		if a, err := asm.ParseAttr(ctx, text); assert.NoError(t, err, text) {
			assert.Equal(t, want, a.String())
		}
	})
}

func checkRejectedAttrs(t *testing.T, ctx *ir.Context, table string) {
	t.Helper()
	eachAttrCase(table, func(text, want string, line int) {
		// The brackets give an error at the very start a previous token, as it has in a file.
		_, err := asm.ParseAttr(ctx, "["+text+"]")
		if assert.ErrorContains(t, err, want, text) {
			assert.ErrorContains(t, err, fmt.Sprintf("<text>:%d:", line), text)
		}
	})
}

func TestParseAttrAccepts(t *testing.T) { checkAcceptedAttrs(t, lenientContext(), acceptedAttrs) }

func TestParseAttrRejects(t *testing.T) { checkRejectedAttrs(t, lenientContext(), rejectedAttrs) }

// referenceAttr returns how mlir-opt prints an attribute, or else its errors.
func referenceAttr(t *testing.T, text string) string {
	t.Helper()
	if _, err := exec.LookPath("mlir-opt"); err != nil || testing.Short() {
		t.Skip("needs mlir-opt")
	}
	cmd := exec.CommandContext(t.Context(), "mlir-opt", "--allow-unregistered-dialect", "--mlir-print-local-scope")
	cmd.Stdin = strings.NewReader(`"x.y"() {a = ` + text + `} : () -> ()`)
	out, err := cmd.CombinedOutput()
	if err != nil {
		return string(out)
	}
	_, printed, _ := strings.Cut(string(out), "{a = ")
	printed, _, _ = strings.Cut(printed, "} : () -> ()\n")
	return printed
}

func TestAttrTablesAgreeWithReference(t *testing.T) {
	eachAttrCase(acceptedAttrs, func(text, want string, _ int) { assert.Equal(t, want, referenceAttr(t, text)) })
	eachAttrCase(rejectedAttrs, func(text, _ string, line int) {
		assert.Regexp(t, fmt.Sprintf(`^<stdin>:%d:\d+: error`, line), referenceAttr(t, text), text)
	})
}

func TestParseAttrLimitsNesting(t *testing.T) {
	depth := int(ir.LimitNesting.Default()) + 1
	for _, opening := range []string{"[", "{a=", "(", "tuple<", "tensor<f32,", "distinct[0]<", "loc(fused<", "#x.y:tensor<f32,"} {
		_, err := asm.ParseAttr(lenientContext(), strings.Repeat(opening, depth))
		assert.ErrorContains(t, err, "deeper than the limit", opening)
	}
	for prefix, step := range map[string]string{"dense<": "[", "affine_map<()->(": "-", "affine_map<(i,j)->(": "i+j+"} {
		_, err := asm.ParseAttr(lenientContext(), prefix+strings.Repeat(step, depth))
		assert.ErrorContains(t, err, "deeper than the limit", prefix)
	}
}

func TestParseAttrFindsDuplicateInLongDictionary(t *testing.T) {
	var keys []string
	for i := range 50 {
		keys = append(keys, fmt.Sprint("k", i))
	}
	for _, key := range keys {
		_, err := asm.ParseAttr(lenientContext(), "{"+strings.Join(keys, ",")+","+key+"}")
		assert.ErrorContains(t, err, "duplicate key '"+key+"'")
	}
}

func TestParseType(t *testing.T) {
	ctx := ir.NewContext()
	parsed, err := asm.ParseType(ctx, " tensor<?xi8> ")
	require.NoError(t, err)
	assert.Same(t, ir.NewTensorType([]int64{ir.Dynamic}, ctx.Int(8), nil), parsed)

	_, err = asm.ParseType(ctx, "i8 i8")
	require.EqualError(t, err, "<text>:1:4: error: found trailing characters: 'i8'")
	_, err = asm.ParseType(ctx, "!x.y<1>")
	require.ErrorContains(t, err, "'!x.y' is of the unregistered dialect 'x'")
}
