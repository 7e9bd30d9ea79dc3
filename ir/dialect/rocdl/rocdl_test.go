package rocdl_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
)

func parseBody(body string) (*ir.Operation, error) {
	const head = "llvm.func @f(%arg0: vector<4xi32>, %arg1: i32, %arg2: f32, %arg3: !llvm.ptr<3>) {\n"
	text := head + body + "\nllvm.return }"
	return asm.Parse(ir.NewContext(rocdl.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
}

func TestSyntax(t *testing.T) {
	for _, line := range []string{
		"%0 = rocdl.raw.buffer.load %arg0, %arg1, %arg1, %arg1 : vector<2xf16>",
		"rocdl.raw.buffer.store %arg2, %arg0, %arg1, %arg1, %arg1 : f32",
		"rocdl.raw.buffer.atomic.umin %arg1, %arg0, %arg1, %arg1, %arg1 : i32",
		"%0 = rocdl.ds.read.tr4.b64 %arg3 : <3> -> vector<2xi32>",
		"%0 = rocdl.workitem.id.x range <i32, 0, 64> : i32",
		"rocdl.barrier {my.target = #rocdl.target}",
		`rocdl.barrier {my.target = #rocdl.target<O = 3, chip = "gfx942", link = ["a.bc"]>}`,
	} {
		module, err := parseBody(line)
		require.NoError(t, err, line)
		assert.Contains(t, string(asm.Append(nil, module, asm.PrintOptions{})), "  "+line+"\n")
	}
}

func TestErrors(t *testing.T) {
	for _, c := range [][2]string{
		{"%0 = rocdl.raw.buffer.load %arg0, %arg1 : f32", "expected 4 operands"},
		{"rocdl.raw.buffer.store : f32", "expected 5 operands"},
		{"rocdl.raw.buffer.store %arg2, %arg1, %arg1, %arg1, %arg1 : f32", "expects different type"},
		{"rocdl.barrier {rocdl.kernel}", `'"rocdl.kernel"' attribute attached to unexpected op`},
	} {
		_, err := parseBody(c[0])
		assert.ErrorContains(t, err, c[1], c[0])
	}
}
