package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
)

const caller = `
@format = constant [4 x i8] c"%d\0A\00"
declare i32 @gcd(i32, i32)
declare i32 @printf(ptr, ...)
define i32 @main() {
  %result = call i32 @gcd(i32 84, i32 36)
  call i32 (ptr, ...) @printf(ptr @format, i32 %result)
  ret i32 0
}`

func TestLLVMRunsTheBitcode(t *testing.T) {
	var out strings.Builder
	require.NoError(t, write(&out))
	require.True(t, strings.HasPrefix(out.String(), "BC\xc0\xde"))
	file := filepath.Join(t.TempDir(), "gcd.bc")
	require.NoError(t, os.WriteFile(file, []byte(out.String()), 0o666))
	assert.Equal(t, "12\n", llvmtool.Run(t, caller, "lli", "--extra-module="+file))
}
