package nvvmexport_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
)

// matrixValues names a value of each type that the matrix operations take.
var matrixValues = map[string]string{"i32": "%i", "f32": "%f", "f64": "%d", "vector<2xf16>": "%h"}

// matrixKernel returns a function of the given operations, the first of them on its second line.
func matrixKernel(ops ...string) string {
	return "llvm.func @f(%i: i32, %f: f32, %d: f64, %h: vector<2xf16>, %s: i16, %c: i8, %b: i1, %l: i64, " +
		"%p0: !llvm.ptr, %p3: !llvm.ptr<3>, %p5: !llvm.ptr<5>, %t: !llvm.ptr<6>, %m4: vector<4xi32>, %m8: vector<8xi32>) { " +
		"%zero = llvm.mlir.constant(0 : i32) : i32 %two = llvm.mlir.constant(2 : i64) : i64\n" +
		strings.Join(ops, "\n") + "\nllvm.return }\n"
}

// combinations calls build with each way of taking one word from every list.
func combinations(build func(w []string) string, lists ...string) (ops []string) {
	var extend func(words []string)
	extend = func(words []string) {
		if len(words) == len(lists) {
			ops = append(ops, build(words))
			return
		}
		for word := range strings.SplitSeq(lists[len(words)], "|") {
			extend(append(words, word))
		}
	}
	extend(nil)
	return ops
}

// A share is a thread's registers of one matrix.
type share struct{ values, types, element string }

// shareOf reads a count and a type, as in "4 f32".
func shareOf(text string) (s share) {
	var n int
	if _, err := fmt.Sscan(strings.Replace(text, "f16x2", "vector<2xf16>", 1), &n, &s.element); err != nil {
		panic(err)
	}
	s.values = strings.Join(slices.Repeat([]string{matrixValues[s.element]}, n), ", ")
	s.types = strings.Join(slices.Repeat([]string{s.element}, n), ", ")
	return s
}

func (s share) result() string { return "!llvm.struct<(" + s.types + ")>" }

// dimensions puts the numbers of a text such as "16x8x4" into a format.
func dimensions(format, text string) string {
	var numbers []any
	for n := range strings.SplitSeq(text, "x") {
		numbers = append(numbers, n)
	}
	return fmt.Sprintf(format, numbers...)
}

// mmaOp takes the shape, the element types of A and B, the registers of A and B, those of C and of the
// result, and attributes.
func mmaOp(name, scalars string) func([]string) string {
	return func(w []string) string {
		textA, textB, _ := strings.Cut(w[3], ",")
		a, b, c, d := shareOf(textA), shareOf(textB), shareOf(w[4]), shareOf(w[5])
		return fmt.Sprintf("nvvm.%s A[%s] B[%s] C[%s] %s {shape = %s, multiplicandAPtxType = #nvvm.mma_type<%s>, "+
			"multiplicandBPtxType = #nvvm.mma_type<%s>%s} : (%s, %s, %s) -> %s", name, a.values, b.values, c.values,
			scalars, dimensions("#nvvm.shape<m = %s, n = %s, k = %s>", w[0]), w[1], w[2], strings.Join(w[6:], ""),
			a.element, b.element, c.element, d.result())
	}
}

const (
	rowCol    = ", layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>"
	layouts   = rowCol + "|, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<row>"
	overflows = "|, intOverflowBehavior = #nvvm.mma_int_overflow<wrapped>" +
		"|, intOverflowBehavior = #nvvm.mma_int_overflow<satfinite>"
	sparsity = "sparseMetadata[%i] selector[%zero]"
	scales   = "scaleA[%i, %s, %s] scaleB[%i, %s, %s]"
)

func denseProducts() []string {
	const packed, floats = "1 i32,1 i32|2 i32,1 i32|4 i32,2 i32", "2 f16x2|4 f32|4 f16x2|8 f32"
	op := mmaOp("mma.sync", "")
	return slices.Concat(
		combinations(op, "8x8x4|16x8x8|16x8x16", "f16", "f16", "2 f16x2,2 f16x2|2 f16x2,1 f16x2|4 f16x2,2 f16x2",
			floats, floats, layouts),
		combinations(op, "8x8x4|16x8x4", "f64", "f64", "1 f64,1 f64|2 f64,1 f64", "2 f64", "2 f64|4 f64", layouts),
		combinations(op, "16x8x4|16x8x8|16x8x16", "tf32|bf16|e4m3", "tf32|bf16", packed, "4 f32", "4 f32|2 f16x2",
			rowCol),
		combinations(op, "8x8x16|8x8x32|16x8x16|16x8x32|16x8x64", "s8|u4", "u8|s8|s4", packed, "2 i32|4 i32",
			"2 i32|4 i32", rowCol, overflows),
		combinations(op, "8x8x128|16x8x128|16x8x256", "b1", "b1", packed, "2 i32|4 i32", "2 i32|4 i32", rowCol,
			"|, b1Op = #nvvm.mma_b1op<xor_popc>|, b1Op = #nvvm.mma_b1op<and_popc>"))
}

func sparseProducts() []string {
	const packed, floats, orders = "2 i32,2 i32|4 i32,4 i32", "2 f16x2|4 f32", "|, orderedMetadata"
	op := mmaOp("mma.sp.sync", sparsity)
	return slices.Concat(
		combinations(op, "16x8x8|16x8x16|16x8x32", "f16", "f16", "2 f16x2,2 f16x2|4 f16x2,4 f16x2", floats, floats,
			orders),
		combinations(op, "16x8x8|16x8x16|16x8x32", "tf32|bf16", "tf32|bf16", packed, "4 f32", floats, orders),
		combinations(op, "16x8x32|16x8x64|16x8x128", "s8|u4", "u8|s8|s4", packed, "4 i32", "4 i32", orders, overflows),
		combinations(op, "16x8x32|16x8x64", "e4m3|e2m3", "e5m2", "2 i32,2 i32", floats, floats,
			", orderedMetadata|, orderedMetadata, kind = #nvvm.mma_kind<f8f6f4>"))
}

func scaledProducts() []string {
	scaling := combinations(func(w []string) string {
		return fmt.Sprintf(", kind = #nvvm.block_scale_kind<%s>, scaleVecSize = #nvvm.scale_vec_size<%s>, "+
			"blockScaleFormat = #nvvm.block_scale_format<%s>", w[0], w[1], w[2])
	}, "mxf8f6f4|mxf4|mxf4nvf4", "x1|x2|x4", "ue8m0|ue4m3")
	return slices.Concat(
		combinations(mmaOp("mma.block_scale", scales), "16x8x32|16x8x64|16x8x128", "e2m1|e4m3", "e2m1|e3m2",
			"4 i32,2 i32", "4 f32", "4 f32", strings.Join(scaling, "|")),
		combinations(mmaOp("mma.sp.block_scale", sparsity+scales), "16x8x32|16x8x64|16x8x128", "e2m1|e4m3", "e2m1|e3m2",
			"4 i32,4 i32", "4 f32", "4 f32", strings.Join(scaling, "|")))
}

func warpOps() []string {
	const shapes = "16x16x16|32x8x16|8x32x16|16x16x8|8x8x4"
	const accumulators = "4 f16x2|8 f32|8 i32|2 f64"
	shape := func(text string) string { return dimensions("m = %s : i32, n = %s : i32, k = %s : i32", text) }
	load := func(w []string) string {
		result := strings.Replace(shareOf(w[3]).result(), "!llvm.struct<(f64)>", "f64", 1)
		return fmt.Sprintf("nvvm.wmma.load %%p%s, %%i {%s, eltype = #nvvm.mma_type<%s>, frag = #nvvm.mma_frag<%s>, "+
			"layout = #nvvm.mma_layout<col>} : (!llvm.ptr<%[1]s>) -> %[5]s", w[4], shape(w[0]), w[1], w[2], result)
	}
	store := func(w []string) string {
		return fmt.Sprintf("nvvm.wmma.store %%p%s, %%i, %s {%s, eltype = #nvvm.mma_type<%s>, "+
			"layout = #nvvm.mma_layout<row>} : !llvm.ptr<%[1]s>, %[5]s",
			w[3], shareOf(w[2]).values, shape(w[0]), w[1], shareOf(w[2]).types)
	}
	multiply := func(w []string) string {
		element, registers, _ := strings.Cut(w[1], ":")
		ab, c := shareOf(registers), shareOf(w[3])
		return fmt.Sprintf("nvvm.wmma.mma %s, %s {%s, eltypeA = #nvvm.mma_type<%s>, eltypeB = #nvvm.mma_type<%s>%s} "+
			": (%s, %s) -> %s", ab.values, c.values, shape(w[0]), element, w[2], rowCol, ab.types, c.types, c.result())
	}
	return slices.Concat(
		combinations(load, shapes, "f16|f32|tf32|s8|s32|f64|bf16", "a|b|c",
			accumulators+"|8 f16x2|1 i32|2 i32|4 i32|1 f64", "3"),
		combinations(load, "16x16x16", "u8", "a", "2 i32", "0|5"),
		combinations(store, shapes, "f16|f32|s32|f64|s8", accumulators, "0|5"),
		combinations(multiply, shapes, "f16:16 f16x2|tf32:8 i32|s8:4 i32|u8:5 i32|f64:2 f64", "f16|f32|s32|f64",
			accumulators))
}

func transfers() []string {
	const shapes, elements = "8x8|8x16|16x8|16x16", "b16|b8|b8x16.b6x16_p32|b8x16.b4x16_p64"
	attrs := func(w []string) string {
		return fmt.Sprintf("shape = %s, eltType = #nvvm.ld_st_matrix_elt_type<%s>, layout = #nvvm.mma_layout<%s>",
			dimensions("#nvvm.ld_st_matrix_shape<m = %s, n = %s>", w[0]), w[1], w[2])
	}
	load := func(w []string) string {
		result := strings.Replace(shareOf(w[4]).result(), "!llvm.struct<(i32)>", "i32", 1)
		return fmt.Sprintf("nvvm.ldmatrix %%p3 {%s, num = %s : i32} : (!llvm.ptr<3>) -> %s", attrs(w), w[3], result)
	}
	store := func(w []string) string {
		return fmt.Sprintf("nvvm.stmatrix %%p3, %s {%s} : !llvm.ptr<3>, %s", shareOf(w[3]).values, attrs(w),
			shareOf(w[3]).types)
	}
	return slices.Concat(
		combinations(load, shapes, elements, "row|col", "1|2|3|4", "1 i32|2 i32|4 i32"),
		combinations(store, shapes, elements, "row|col", "1 i32|2 i32|3 i32|4 i32"))
}

// tensorOp takes the suffix of the name, three runs of operands and their types, and attributes.
func tensorOp(w []string) string {
	name, sparse, _ := strings.Cut(w[0], " ")
	types := map[string]string{
		"%t": "!llvm.ptr<6>", "%l": "i64", "%two": "i64", "%i": "i32", "%b": "i1", "%m4": "vector<4xi32>",
		"%m8": "vector<8xi32>",
	}
	operands := "%t, " + w[1] + ", %l, %i, %b" + sparse + w[2] + w[3]
	var list []string
	for word := range strings.FieldsSeq(strings.ReplaceAll(operands, ",", " ")) {
		if t, ok := types[word]; ok {
			list = append(list, t)
		}
	}
	return fmt.Sprintf("nvvm.tcgen05.%s %s {%s} : (%s)", name, operands, strings.Join(w[4:], ""),
		strings.Join(list, ", "))
}

func tensorOps() []string {
	const groups = ", ctaGroup = #nvvm.cta_group<cta_1>|, ctaGroup = #nvvm.cta_group<cta_2>"
	const usages = "|, collectorOp = #nvvm.tcgen05_mma_collectorop<lastuse>" +
		"|, collectorOp = #nvvm.tcgen05_mma_collectorop<use>"
	const kind = "kind = #nvvm.tcgen05_mma_kind"
	return slices.Concat(
		combinations(tensorOp, "mma|mma.sp ,%t", "%t|%l", "| scale = %two", "| mask = %m4| mask = %m8", kind+"<tf32>",
			groups, usages, "|, aShift"),
		combinations(tensorOp, "mma", "%t", "", "", kind+"<f16>|"+kind+"<f8f6f4>|"+kind+"<i8>", groups),
		combinations(tensorOp, "mma.block_scale|mma.sp.block_scale ,%t", "%t|%l", ", %t", ", %t",
			"kind = #nvvm.block_scale_kind", "<mxf8f6f4>|<mxf4>|<mxf4nvf4>", groups, usages,
			"|, blockScale = #nvvm.tcgen05_mma_block_scale<block16>"+
				"|, blockScale = #nvvm.tcgen05_mma_block_scale<block32>"),
		combinations(tensorOp, "mma.ws|mma.ws.sp ,%t", "%t|%l", "|, %l", "", kind+"<f16>|"+kind+"<i8>", usages,
			"|, collectorBBuffer = #nvvm.tcgen05_mma_collectorb<b2>"),
		[]string{
			"nvvm.tcgen05.mma_smem_desc(%i, %i, %i, %c, %b, %c) : (i32, i32, i32, i8, i1, i8) -> i64",
			"nvvm.tcgen05.mma_smem_desc(%zero, %zero, %i, %c, %b, %c) : (i32, i32, i32, i8, i1, i8) -> i64",
			"nvvm.wgmma.fence.aligned", "nvvm.wgmma.commit.group.sync.aligned", "nvvm.wgmma.wait.group.sync.aligned 3",
		})
}

func warpgroupProducts() []string {
	count := 0
	op := func(w []string) string {
		count++
		d, registers, _ := strings.Cut(w[1], ":")
		return fmt.Sprintf("%%in%d = llvm.mlir.zero : %s nvvm.wgmma.mma_async %%l, %%two, %%in%[1]d, %[3]s, "+
			"D [<%s>, %s], A [<%s>, %s], B [<%s>, %s] : %[2]s -> %[2]s", count, shareOf(registers).result(),
			dimensions("#nvvm.shape<m = %s, n = %s, k = %s>", w[0]), d, w[4], w[2], w[5], w[3], w[6])
	}
	const inputs, row, col = "f16|bf16|tf32|s8|u8|e4m3|e5m2|b1", "<one>, <row>", "<one>, <col>"
	return slices.Concat(
		combinations(op, "64x8x8|64x8x16|64x8x32|64x8x256", "f32:4 f32|f16:2 f16x2|s32:4 i32", inputs, inputs,
			"<one>", row, col),
		combinations(op, "64x8x16|64x8x32", "f32:4 f32|s32:4 i32", "f16|s8|e4m3", "f16|s8|e4m3",
			"<zero>, <wrapped>|<one>, <satfinite>", row+"|<neg>, <row>|"+col, row+"|<neg>, <col>|"+col),
		combinations(op, "64x24x32|64x40x32|64x48x32|32x48x32", "f32:20 f32|s32:12 i32|s32:20 i32|s32:24 i32",
			"s8|e4m3", "s8|e4m3", "<one>", row, col))
}

// TestMatrixOpsAgreeWithReference tries a grid of each family's variants, most of them invalid. The
// reference must reject the same ones, and print and export the others as we do.
func TestMatrixOpsAgreeWithReference(t *testing.T) {
	for _, family := range []struct {
		name            string
		ops             func() []string
		valid, exported int
	}{
		{"dense", denseProducts, 63, 39},
		{"sparse", sparseProducts, 80, 40},
		{"scaled", scaledProducts, 14, 14},
		{"warp", warpOps, 50, 50},
		{"transfers", transfers, 27, 27},
		{"tensor", tensorOps, 379, 379},
		{"warpgroup", warpgroupProducts, 36, 36},
	} {
		t.Run(family.name, func(t *testing.T) {
			t.Parallel()
			c := ir.NewContext(llvm.Dialect, nvvm.Dialect)
			parse := func(text string) (*ir.Operation, error) {
				return asm.Parse(c, ir.NewSource("in", []byte(text)), asm.ParseOptions{})
			}
			var valid, invalid, exported []string
			for i, op := range family.ops() {
				if _, err := parse(matrixKernel(op)); err != nil {
					if i%13 == 0 { // The reference is slow to reject, and the counts below cover the rest.
						invalid = append(invalid, "// expected-error-re@+2 {{{{.}}}}\n"+matrixKernel(op))
					}
					continue
				}
				valid = append(valid, op)
				if _, err := exportText(matrixKernel(op)); err != nil {
					assert.Regexp(t, "there is no intrinsic|does not have the operands of", err.Error(), op)
					continue
				}
				exported = append(exported, op)
			}
			assert.Equal(t, family.valid, len(valid), "valid variants")
			assert.Equal(t, family.exported, len(exported), "variants with an intrinsic")

			source := matrixKernel(valid...)
			root, err := parse(source)
			require.NoError(t, err)
			custom := string(asm.Append(nil, root, asm.PrintOptions{})) + "\n"
			generic := string(asm.Append(nil, root, asm.PrintOptions{Generic: true})) + "\n"
			text, err := exportText(matrixKernel(exported...))
			require.NoError(t, err)

			llvmtool.Run(t, strings.Join(invalid, "// -----\n"),
				"mlir-opt", "--split-input-file", "--verify-diagnostics=only-expected")
			assert.Equal(t, llvmtool.Run(t, source, "mlir-opt"), custom)
			assert.Equal(t, llvmtool.Run(t, source, "mlir-opt", "--mlir-print-op-generic"), generic)
			source = matrixKernel(exported...)
			if family.name == "warpgroup" {
				source = llvmtool.Run(t, source, "mlir-opt", "--convert-nvvm-to-llvm")
			}
			assert.Equal(t, llvmtool.Run(t, source, "mlir-translate", "--mlir-to-llvmir"), text)
		})
	}
}

// MLIR rejects the first two, and cannot use the result of the third.
func TestMatrixOpsThatReferenceGetsWrong(t *testing.T) {
	sparse := mmaOp("mma.sp.sync", sparsity)
	for op, want := range map[string]string{
		sparse([]string{"16x8x64", "e4m3", "e5m2", "4 i32,4 i32", "4 f32", "4 f32"}): "" +
			"@llvm.nvvm.mma.sp.m16n8k64.row.col.f32.e4m3.e5m2.f32(",
		sparse([]string{"16x8x64", "e2m1", "e3m2", "4 i32,4 i32", "2 f16x2", "2 f16x2", ", orderedMetadata"}): "" +
			"@llvm.nvvm.mma.sp.ordered.metadata.m16n8k64.row.col.kind.f8f6f4.f16.e2m1.e3m2.f16(",
		`%r = nvvm.wmma.load %p3, %i {m = 8 : i32, n = 32 : i32, k = 16 : i32, eltype = #nvvm.mma_type<s8>,
			frag = #nvvm.mma_frag<a>, layout = #nvvm.mma_layout<row>} : (!llvm.ptr<3>) -> !llvm.struct<(i32)>
		llvm.extractvalue %r[0] : !llvm.struct<(i32)>`: "insertvalue { i32 } poison, i32 ",
	} {
		text, err := exportText(matrixKernel(op))
		require.NoError(t, err)
		assert.Contains(t, text, want)
		llvmtool.Run(t, text, "llvm-as", "--disable-output")
	}
}
