package nvvmexport_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
)

func TestAssemblyIsThatOfTheLowering(t *testing.T) {
	source := inKernel(`nvvm.barrier.arrive number_of_threads = %i
  nvvm.barrier.arrive id = %one number_of_threads = %j
  %global = llvm.inttoptr %l : i64 to !llvm.ptr<1>
  %shared = llvm.inttoptr %i : i32 to !llvm.ptr<3>
  nvvm.inline_ptx "a $0, %1;" ro(%global, %shared, %l, %p, %h2 : !llvm.ptr<1>, !llvm.ptr<3>, i64, i1, vector<2xf16>)
  nvvm.inline_ptx "b {$r0};" ro(%i : i32), predicate = %p
  %x = nvvm.inline_ptx "c {$w0}, {$r1}, {$r0};" ro(%b4, %f : vector<4xi8>, f32) -> f64
  %y:2 = nvvm.inline_ptx "d {$w1}, {$w0}, {$r0};" ro(%x : f64) -> f32, i16
  %s = nvvm.inline_ptx "e $0, $1, $2;" ro(%y#1 : i16) -> !llvm.struct<(i32, f32)>
  nvvm.inline_ptx "f {$r0}, {$r1};" ro(%s : !llvm.struct<(i32, f32)>)`)
	text, err := exportText(source)
	require.NoError(t, err)
	assert.Contains(t, text, `call void asm sideeffect "bar.arrive $0, $1;", "n,r"(i32 1, i32 %1)`)
	assert.Contains(t, text, `call double asm sideeffect "c $0, $2, $1;", "=d,r,f"(<4 x i8> %8, float %2)`)
	lowered := llvmtool.Run(t, source, "mlir-opt", "--convert-nvvm-to-llvm")
	assert.Equal(t, llvmtool.Run(t, lowered, "mlir-translate", "--mlir-to-llvmir"), text)
}

// The reference's lowering gets the predicate, the order of the arguments and the special register wrong here.
func TestAssemblyUpdatesItsOperands(t *testing.T) {
	text, err := exportText(`llvm.func @k(%sum: f32, %n: i32, %p: i1) -> f32 {
  %before = llvm.fneg %sum : f32
  %id = nvvm.inline_ptx "add.f32 {$rw0}, {$rw0}, {$r0}; mov.u32 {$w0}, %tid.x;" ro(%before : f32) rw(%sum : f32),
    predicate = %p -> i32
  llvm.br ^end
^end:
  llvm.return %sum : f32
}`)
	require.NoError(t, err)
	assert.Contains(t, text, `%4 = fneg float %0
  %5 = call { float, i32 } asm sideeffect "@$3 add.f32 $0, $0, $2; mov.u32 $1, %tid.x;", "=f,=r,f,b,0"`+
		`(float %4, i1 %2, float %0)
  %6 = extractvalue { float, i32 } %5, 0`)
	assert.Contains(t, text, "ret float %6")
	assert.Regexp(t, `@%p\d+ add.f32 .* %tid.x;`, llvmtool.Run(t, text, "llc", "-mtriple=nvptx64"))
}

func TestBadAssembly(t *testing.T) {
	for _, c := range []struct{ body, want string }{
		{`nvvm.inline_ptx "a;" ro(%b : i8)`, "'i8', which fits no register"},
		{`nvvm.inline_ptx "a {$r1};" ro(%i : i32)`, "refers to {$r1}"},
		{`nvvm.inline_ptx "a {$w99999999999999999999};"`, "has 0 registers"},
		{`llvm.br ^a ^a: nvvm.inline_ptx "a;" rw(%i : i32) llvm.br ^b ^b: nvvm.nanosleep %i`, "cannot update"},
	} {
		_, err := exportText(inKernel(c.body))
		assert.ErrorContains(t, err, "in:4:", c.body)
		assert.ErrorContains(t, err, c.want, c.body)
	}
}
