package nvvm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
)

// reprintMma prints a function of one operation. In that, F64 stands for the attributes of a product of doubles.
func reprintMma(op string, generic bool) (string, error) {
	op = strings.Replace(op, "F64",
		"layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>", 1)
	source := ir.NewSource("in", []byte("llvm.func @f(%d: f64, %i: i32) { "+op+" llvm.return }"))
	root, err := asm.Parse(ir.NewContext(llvm.Dialect, nvvm.Dialect), source, asm.ParseOptions{})
	if err != nil {
		return "", err
	}
	return string(asm.Append(nil, root, asm.PrintOptions{Generic: generic})), nil
}

const doublesType = " : (f64, f64, f64) -> !llvm.struct<(f64, f64)>"

func TestMmaOmitsOnlyImpliedElementTypes(t *testing.T) {
	const op = "nvvm.mma.sync A[%d] B[%d] C[%d, %d] {F64, multiplicandBPtxType = #nvvm.mma_type<tf32>}" + doublesType
	generic, err := reprintMma(op, true)
	require.NoError(t, err)
	assert.Contains(t, generic, "multiplicandAPtxType = #nvvm.mma_type<f64>")
	custom, err := reprintMma(op, false)
	require.NoError(t, err)
	assert.NotContains(t, custom, "multiplicandAPtxType")
	assert.Contains(t, custom, "multiplicandBPtxType = #nvvm.mma_type<tf32>")
}

func TestMalformedMma(t *testing.T) {
	for _, c := range [][2]string{
		{"nvvm.mma.sync A[%d] C[%d, %d] {F64}" + doublesType, "expected 'B'"},
		{"nvvm.mma.sync A[] B[%d] C[%d, %d] {F64}" + doublesType, "requires at least one A operand"},
		{"nvvm.mma.sync A[%d] B[%d] C[%d] {F64}" + doublesType, "expected one of 2xf64 but got f64"},
		{"nvvm.mma.sync A[%d] B[%d] C[%d, %d] {F64} : (f64) -> f64", "one type for each operand segment"},
		{"nvvm.mma.sync A[%d] B[%d] C[%d, %d] {F64} : (f64, f64, f64) -> ()", "result"},
		{"nvvm.mma.sync A[%i] B[%i] C[%i, %i] {F64} : (i32, i32, i32) -> i32", "cannot be inferred"},
		{"nvvm.mma.block_scale A[%d] B[%d] C[%d] scaleA[%i] scaleB[%i]" + doublesType,
			"expected 3 operands for 'scaleA'"},
		{
			`"nvvm.mma.sync"(%d, %d, %d, %d) <{F64, operandSegmentSizes = array<i32: 1, 1, 2>}> ` +
				": (f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>",
			"requires attribute 'multiplicandAPtxType'",
		},
	} {
		_, err := reprintMma(c[0], false)
		assert.ErrorContains(t, err, c[1], c[0])
	}
}
